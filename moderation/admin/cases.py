from typing import Any

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from community.models import Comment, Team
from events.models import Event
from moderation import selectors
from moderation.admin import evidence
from moderation.admin.base import ReadOnlyAdmin, admin_url, ids_named, ruling_links
from moderation.models import Case
from moderation.rulings.closing import DismissCase, UpholdCase
from moderation.services import audit
from players.identity import player_of
from sectors.models import Post

_SUBJECTS: dict[str, type[Model]] = {"comment": Comment, "team": Team, "event": Event}
_OPEN = Q(state=Case.State.OPEN)


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin):
    section = "cases"
    search_label = "A player’s whole name"
    views = {  # noqa: RUF012
        "open": _OPEN,
        "reports": _OPEN & Q(is_report=True),
        "flags": _OPEN & Q(is_report=False),
        "closed": ~_OPEN,
        "all": Q(),
    }
    rulings = (DismissCase, UpholdCase)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return selectors.cases_visible_to(player_of(request)).select_related("player")

    def search(self, rows: QuerySet[Case], words: str) -> QuerySet[Case]:
        ids = ids_named(words)
        return rows.filter(Q(player__in=ids) | Q(other__in=ids))

    def details(self, request: HttpRequest, row: Case) -> dict[str, Any]:
        others = self.get_queryset(request).filter(player=row.player).exclude(pk=row.pk)
        context: dict[str, Any] = {"cases": others.order_by("-pk")[:10]}
        if row.subject:
            model = _SUBJECTS[row.subject.split()[0]]
            if subject := model._default_manager.filter(pk=audit.id_in(row.subject)).first():
                context["subject_url"] = admin_url(model, subject)
                context["result_ruling_links"] = ruling_links(request, model, subject)
            return context
        if result := row.result:
            shown = [result, row.original]
            context["result_ruling_links"] = ruling_links(request, type(result), result)
        else:
            # A report of a player comes with their newest post, as a place to start.
            shown = [row.player.posts.order_by("-pk").first()]
        context["games"] = [game for each in shown if each for game in evidence.of(each)]
        if row.post:
            rivalry = Post.objects.filter(game=row.post.game_id, take__isnull=False)
            context["posts"] = rivalry.select_related("player").order_by("-pk")[:10]
        return context
