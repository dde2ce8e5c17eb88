from django.urls import path, register_converter
from django.urls.converters import IntConverter

from tournaments.views import actions, lobby, moves, pulse, result, room, standings


class RowConverter(IntConverter):
    """No more digits than a database's integer holds."""

    regex = "[0-9]{1,18}"


register_converter(RowConverter, "club_id")

urlpatterns = [
    path("club/tables/<club_id:table_id>/pulse/", pulse.pulse),
    path("club/games/<club_id:play_id>/moves/", moves.moves),
    path("club/", lobby.lobby, name="club"),
    path("club/tables/", actions.open_table),
    path("club/practice/", actions.practise),
    path("club/tables/<club_id:table_id>/", room.room),
    path("club/tables/<club_id:table_id>/sit/", actions.sit),
    path("club/tables/<club_id:table_id>/leave/", actions.leave),
    path("club/tables/<club_id:table_id>/decline/", actions.decline),
    path("club/tables/<club_id:table_id>/rematch/", actions.rematch),
    path("club/frames/<club_id:frame_id>/", result.result),
    path("club/frames/<club_id:frame_id>/ready/", actions.ready),
    path("club/frames/<club_id:frame_id>/resign/", actions.resign),
    path("club/players/<str:name>/", standings.history),
    path("club/players/<str:name>/challenge/", lobby.challenge),
    path("club/ratings/", standings.ratings),
    path("club/legends/", standings.legends),
    path("learn/club/", standings.learn),
]
