from collections.abc import Iterable, Sequence

from django import template
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from common import derived
from moderation.models import AuditEntry, Notice
from moderation.services import audit
from players.models import Player

register = template.Library()


@register.simple_tag
def pinned_notices() -> QuerySet[Notice]:
    return Notice.objects.order_by("-pk")


@register.simple_tag
def admin_sections() -> list[tuple[str, str, str]]:
    """The navigation of the moderators' site: each page's `section`, route and label."""
    return [
        ("queue", "admin:index", "Queue"),
        ("cases", "admin:moderation_case_changelist", "Cases"),
        ("players", "admin:players_player_changelist", "Players and Gold"),
        ("posts", "admin:sectors_post_changelist", "Posts"),
        ("frames", "admin:tournaments_frame_changelist", "Frames"),
        ("games", "admin:games_play_changelist", "Games"),
        ("comments", "admin:community_comment_changelist", "Comments"),
        ("teams", "admin:community_team_changelist", "Teams"),
        ("events", "admin:events_event_changelist", "Events"),
        ("schedules", "admin:events_schedule_changelist", "Recurring events"),
        ("sectors", "admin:sectors_sector_changelist", "Sectors"),
        ("notices", "admin:moderation_notice_changelist", "Notices"),
        ("log", "admin:moderation_auditentry_changelist", "Audit log"),
    ]


@register.filter
def admin_link(player: Player) -> SafeString:
    """The name, as a link to what the moderators know of them."""
    address = reverse("admin:players_player_change", args=[player.pk])
    return format_html('<a class="player" href="{}">{}</a>', address, player.username)


@register.filter
def with_names(lines: Sequence[str]) -> list[SafeString]:
    """Sentences from the audit log, with each `[player 12]` as that player's present name."""
    links = {
        player.pk: admin_link(player)
        for batch in derived.batches(audit.mentioned_in(lines))
        for player in Player.objects.filter(pk__in=batch).only("username")
    }
    return [SafeString(audit.readable(escape(line), links)) for line in lines]


@register.filter
def reason_with_names(reason: str) -> str:
    return audit.with_names([reason])[0]


@register.filter
def with_reasons(entries: Iterable[AuditEntry]) -> list[tuple[AuditEntry, str]]:
    """Each entry, and its reason with the present names."""
    return list(zip(entries, audit.with_names([entry.reason for entry in entries]), strict=True))
