from django.urls import path

from tournaments.views import actions, learn, lobby, moves, pulse, result, room, standings

urlpatterns = [
    path("club/tables/<id:table_id>/pulse/", pulse.pulse),
    path("club/games/<id:play_id>/moves/", moves.moves),
    path("club/", lobby.lobby, name="club"),
    path("club/tables/", actions.open_table),
    path("club/practice/", actions.practise),
    path("club/tables/<id:table_id>/", room.room),
    path("club/tables/<id:table_id>/sit/", actions.sit),
    path("club/tables/<id:table_id>/leave/", actions.leave),
    path("club/tables/<id:table_id>/decline/", actions.decline),
    path("club/tables/<id:table_id>/rematch/", actions.rematch),
    path("club/frames/<id:frame_id>/", result.result),
    path("club/frames/<id:frame_id>/ready/", actions.ready),
    path("club/frames/<id:frame_id>/resign/", actions.resign),
    path("club/players/<str:name>/", standings.history),
    path("club/players/<str:name>/challenge/", lobby.challenge),
    path("club/ratings/", standings.ratings),
    path("club/legends/", standings.legends),
    path("learn/club/", learn.page),
]
