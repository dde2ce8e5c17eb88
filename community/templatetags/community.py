from typing import Any

from django import template
from django.conf import settings
from django.db.models import QuerySet
from django.utils.safestring import SafeString

from community import text, threads
from community.models import Membership, SeasonScore, TeamEvent
from community.models.season import this_month
from community.selectors import seasons, teams
from community.views import feed, thread
from events.models import Event, Visibility
from players import presence
from players.models import Player

register = template.Library()

SEASON_LEADERS = 8
TROPHIES_SHOWN = 12


@register.inclusion_tag(thread.TEMPLATE, takes_context=True)
def comments(context: template.Context, kind: str, subject: Any) -> dict[str, Any]:
    """Use it only where the viewer may read that thread."""
    if not settings.FREECELL_COMMENTS:
        return {}
    return thread.component(context["request"], threads.KINDS[kind](subject))


@register.filter
def comment_html(comment: Any) -> SafeString:
    return text.as_html(comment.text, comment.mentions)


@register.inclusion_tag("community/_feed_part.html", takes_context=True)
def followed_feed(context: template.Context) -> dict[str, Any]:
    return feed.context(context["request"], context["request"].user)


@register.simple_tag
def players_online() -> int:
    return presence.online().count()


@register.simple_tag
def season_leaders() -> QuerySet[SeasonScore]:
    return seasons.table(this_month()).select_related("player")[:SEASON_LEADERS]


@register.simple_tag
def season_trophies(player: Player) -> QuerySet[SeasonScore]:
    return player.season_scores.filter(trophy__isnull=False).order_by("-month")[:TROPHIES_SHOWN]


@register.simple_tag
def teams_of(player: Player) -> QuerySet[Membership]:
    return teams.memberships_of(player)


@register.simple_tag
def team_event(event: Event) -> TeamEvent | None:
    if event.visibility != Visibility.MEMBERS:
        return None
    return TeamEvent.objects.select_related("team", "league").filter(event=event).first()
