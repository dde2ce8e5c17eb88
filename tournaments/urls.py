from django.urls import path

from tournaments.views import actions, banner, learn, lobby, moves, poll, result, room, standings

urlpatterns = [
    path("club/tables/<id:table_id>/pulse/", poll.poll, name="club-poll"),
    path("club/games/<id:play_id>/moves/", moves.moves, name="club-moves"),
    path("club/games/<id:play_id>/verdict/", moves.verdict, name="club-verdict"),
    path("club/banner/", banner.banner, name="club-banner"),
    path("club/", lobby.lobby, name="club"),
    path("club/tables/", actions.open_table, name="club-open-table"),
    path("club/practice/", actions.practise, name="club-practice"),
    path("club/tables/<id:table_id>/", room.room, name="club-table"),
    path("club/tables/<id:table_id>/sit/", actions.sit, name="club-sit"),
    path("club/tables/<id:table_id>/start/", actions.start, name="club-start"),
    path("club/tables/<id:table_id>/leave/", actions.leave, name="club-leave"),
    path("club/tables/<id:table_id>/decline/", actions.decline, name="club-decline"),
    path("club/tables/<id:table_id>/rematch/", actions.rematch, name="club-rematch"),
    path("club/frames/<id:frame_id>/", result.result, name="club-frame"),
    path("club/frames/<id:frame_id>/ready/", actions.ready, name="club-ready"),
    path("club/frames/<id:frame_id>/resign/", actions.resign, name="club-resign"),
    path("club/players/<str:name>/", standings.history, name="club-history"),
    path("club/players/<str:name>/challenge/", lobby.challenge, name="club-challenge"),
    path("club/ratings/", standings.ratings, name="club-ratings"),
    path("club/legends/", standings.legends, name="club-legends"),
    path("learn/club/", learn.page, name="learn-club"),
]
