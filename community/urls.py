from datetime import date

from django.urls import path, register_converter

import daily.urls  # noqa: F401 (It registers the `day` converter.)
from community.views import comment, feed, leagues, members, seasons, teams, thread


class MonthConverter:
    regex = "[0-9]{4}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(f"{value}-01")

    def to_url(self, value: date) -> str:
        return value.isoformat()[:7]


register_converter(MonthConverter, "month")

_THREADS = {
    "deal": "games/<int:name>/",
    "daily": "daily/<day:name>/",
    "event": "events/<int:name>/",
    "table": "club/tables/<int:name>/",
    "team": "teams/<int:name>/",
}

urlpatterns = [
    *(
        path(f"{page}comments/", thread.comments, {"kind": kind}, name=f"{kind}-comments")
        for kind, page in _THREADS.items()
    ),
    path("club/tables/<int:name>/mute/", thread.mute, {"kind": "table"}, name="table-mute"),
    path("comments/<int:pk>/", comment.page, name="comment"),
    path("comments/<int:pk>/delete/", comment.delete, name="comment-delete"),
    path("comments/<int:pk>/pin/", comment.pin, name="comment-pin"),
    path("teams/", teams.directory, name="teams"),
    path("teams/new/", teams.new, name="team-new"),
    path("teams/<int:pk>/", teams.page, name="team"),
    path("teams/<int:pk>/edit/", teams.edit, name="team-edit"),
    path("teams/<int:pk>/invitation/", teams.replace_invitation, name="team-invitation"),
    path("teams/<int:pk>/close/", teams.close, name="team-close"),
    path("teams/<int:pk>/join/", members.join, name="team-join"),
    path("teams/<int:pk>/leave/", members.leave, name="team-leave"),
    path("teams/<int:pk>/members/", members.listing, name="team-members"),
    path("teams/<int:pk>/members/<str:name>/", members.act, name="team-member"),
    path("teams/<int:pk>/leagues/new/", leagues.edit, name="league-new"),
    path("teams/<int:pk>/leagues/<int:league_id>/", leagues.page, name="league"),
    path("teams/<int:pk>/leagues/<int:league_id>/edit/", leagues.edit, name="league-edit"),
    path("teams/<int:pk>/leagues/<int:league_id>/delete/", leagues.delete, name="league-delete"),
    path("seasons/", seasons.page, name="seasons"),
    path("seasons/<month:month>/", seasons.page, name="season"),
    path("feed/", feed.part, name="feed"),
]
