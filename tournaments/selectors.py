"""Lists of tables."""

from django.db.models import Prefetch, Q, QuerySet

from players.models import Player
from tournaments.models import Seat, Status, Table


def with_seats(tables: QuerySet[Table]) -> QuerySet[Table]:
    seats = Seat.objects.select_related("player__club_standing")
    return tables.prefetch_related(Prefetch("seats", seats))


def listed_tables() -> QuerySet[Table]:
    """The newest first. A table by invitation is listed once it starts; a practice table, never."""
    public = Q(status=Status.OPEN, key="", invited=None)
    started = Q(status__in=(Status.RUNNING, Status.FINISHED))
    return Table.objects.filter(public | started, is_practice=False).order_by("-pk")


def challenges_to(player: Player) -> QuerySet[Table]:
    return Table.objects.filter(status=Status.OPEN, invited=player).order_by("-pk")
