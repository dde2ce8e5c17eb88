from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from community.models import League, Membership, Role, Team
from events.models import Entry
from players.models import Player


def open_teams() -> QuerySet[Team]:
    """The largest first."""
    return Team.objects.filter(closed_at=None).order_by("-member_count", "pk")


def memberships_of(player: Player, least: Role = Role.MEMBER) -> QuerySet[Membership]:
    own = player.memberships.filter(role__gte=least, team__closed_at=None)
    return own.select_related("team").order_by("pk")


def members(team: Team) -> QuerySet[Membership]:
    """The owner, the leaders, and then the rest in the order in which they came."""
    return team.memberships.filter(role__gte=Role.MEMBER).order_by("-role", "pk")


def role_in(team_id: int, player: Player | None) -> Role | None:
    if player is None:
        return None
    role = player.memberships.filter(team=team_id).values_list("role", flat=True).first()
    return None if role is None else Role(role)


class LeagueRow(NamedTuple):
    """It has what the `ranked_link` filter needs."""

    player_id: int
    username: str
    is_simulated: bool
    rank: int
    points: int
    events: int


def league_table(league: League) -> list[LeagueRow]:
    """An event gives each player who won a deal 1 point, and 1 for each ranked below them."""
    entries = Entry.objects.filter(event__of_team__league=league, is_removed=False)
    fields = dict(entries.values_list("event").annotate(Count("pk")))
    placed = entries.filter(place__isnull=False)
    names = (f"player__{name}" for name in Player.LINK_FIELDS)
    points: Counter[tuple[Any, ...]] = Counter()
    events: Counter[tuple[Any, ...]] = Counter()
    for event, place, *who in placed.values_list("event", "place", "player", *names):
        points[tuple(who)] += 1 + fields[event] - place
        events[tuple(who)] += 1
    rows = (LeagueRow._make((*who, points[who], events[who])) for who in points)
    return sorted(rows, key=lambda row: (-row.points, row.events, row.player_id))
