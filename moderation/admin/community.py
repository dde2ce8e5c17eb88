from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from community import threads
from community.models import Comment, Team
from community.services.teams import folded
from moderation import selectors
from moderation.admin.base import ReadOnlyAdmin, ids_named
from moderation.rulings import community
from moderation.services import audit
from players.identity import player_of

CONTEXT_SHOWN = 5


@admin.register(Comment)
class CommentAdmin(ReadOnlyAdmin):
    section = "comments"
    search_label = "A player’s whole name"
    views = {"all": Q(), "hidden": Q(hidden_at__isnull=False)}  # noqa: RUF012
    rulings = (community.HideComment, community.RestoreComment)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Comment]:
        return Comment.objects.select_related("author")

    def search(self, rows: QuerySet[Comment], words: str) -> QuerySet[Comment]:
        return rows.filter(author__in=ids_named(words))

    def details(self, request: HttpRequest, row: Comment) -> dict[str, Any]:
        before = self.get_queryset(request).filter(thread=row.thread, pk__lt=row.pk)
        earlier, thread = before.order_by("-pk")[:CONTEXT_SHOWN], threads.by_key(row.thread)
        return {"earlier": earlier, "thread": thread, **_reports(request, row)}


@admin.register(Team)
class TeamAdmin(ReadOnlyAdmin):
    section = "teams"
    search_label = "Part of a name"
    views = {"open": Q(closed_at=None), "closed": Q(closed_at__isnull=False)}  # noqa: RUF012
    rulings = (community.RenameTeam, community.CloseTeam)

    def search(self, rows: QuerySet[Team], words: str) -> QuerySet[Team]:
        return rows.filter(folded_name__contains=folded(words))

    def details(self, request: HttpRequest, row: Team) -> dict[str, Any]:
        return _reports(request, row)


def _reports(request: HttpRequest, row: Comment | Team) -> dict[str, Any]:
    about = selectors.cases_visible_to(player_of(request)).filter(subject=audit.name_of(row))
    return {"cases": about.select_related("player").order_by("-pk")[:10]}
