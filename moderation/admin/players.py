from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest

from moderation import selectors
from moderation.admin.base import PAGE_LENGTH, ReadOnlyAdmin
from moderation.models import AuditEntry
from moderation.rulings import accounts, all_results, community, privileges
from players.identity import player_of
from players.models import Player


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    section = "players"
    search_label = "Part of a name"
    views = {  # noqa: RUF012
        "all": Q(),
        "gold": Q(gold_granted=True) | Q(gold_earned=True),
        "suspended": Q(suspended_until__gt=Now()),
        "banned": Q(is_active=False, deleted_at=None),
        "moderators": Q(is_staff=True),
    }
    rulings = (
        accounts.Suspend,
        accounts.LiftSuspension,
        community.Mute,
        community.LiftMute,
        accounts.Ban,
        accounts.LiftBan,
        all_results.VoidResults,
        all_results.RestoreResults,
        accounts.Rename,
        accounts.ClearProfile,
        accounts.MakePasswordLink,
        privileges.GrantGold,
        privileges.WithdrawGold,
        privileges.ResetBestRank,
        privileges.Appoint,
        privileges.Dismiss,
    )

    def search(self, rows: QuerySet[Player], words: str) -> QuerySet[Player]:
        return rows.filter(username__icontains=words)

    def details(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        about = selectors.cases_visible_to(player_of(request)).filter(Q(player=row) | Q(other=row))
        entries = AuditEntry.objects.filter(Q(player=row) | Q(other=row))
        return {
            "cases": about.select_related("player").order_by("-pk")[:10],
            "posts": row.posts.defer("solution", "timings").order_by("-pk")[:10],
            "entries": entries.select_related("moderator", "player").order_by("-pk")[:PAGE_LENGTH],
            "former_names": row.former_names.order_by("-pk"),
        }
