"""The club's Sit&Go tables. No deal, move or invitation key is published here."""

from datetime import datetime
from typing import Annotated, Any, Literal, Self

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from ninja import Path, Query, Router

from common.locks import snapshot
from freecell_site.api.shapes import Paging, Shape, found, many, one, paged
from tournaments import models, selectors
from tournaments.selectors import snapshots

router = Router(tags=["Tournaments"])

Names = dict[int | None, str]


class Tournament(Shape):
    id: int
    status: str
    """open, running or finished."""
    seats: int
    best_of: int
    """Frames in a match."""
    players: list[str]
    """In seat order."""
    winner: str | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None

    @classmethod
    def of(cls, table: models.Table) -> Self:
        names = _names(table)
        return cls(
            id=table.pk,
            status=table.status,
            seats=table.size,
            best_of=table.best_of,
            players=list(names.values()),
            winner=names.get(table.winner_id),
            created_at=table.created_at,
            started_at=table.started_at,
            finished_at=table.finished_at,
        )


class Frame(Shape):
    id: int
    phase: str
    """ready, countdown, racing or over."""
    winner: str | None
    ending: str | None
    """solved, more_cards, sooner, no_cards, resigned, not_ready, left or nobody."""
    departure: str | None
    """left, suspended, banned or deleted, if the loser gave up their seat and that ended it."""
    rated: bool
    voided: bool
    started_at: datetime | None
    finished_at: datetime | None

    @classmethod
    def of(cls, frame: models.Frame, names: Names, voided: set[int]) -> Self:
        return cls(
            id=frame.pk,
            phase=frame.phase,
            winner=names.get(frame.winner_id),
            ending=frame.ending or None,
            departure=frame.departure or None,
            rated=frame.result_id is not None and frame.pk not in voided,
            voided=frame.pk in voided,
            started_at=frame.started_at,
            finished_at=frame.finished_at,
        )


class Match(Shape):
    round: int
    players: list[str | None]
    """Two, the earlier seat first. Null is a bye, or the winner of a match not yet decided."""
    frames_won: list[int]
    """In the same order."""
    winner: str | None
    frames: list[Frame]

    @classmethod
    def of(cls, pairing: snapshots.Pairing, names: Names, voided: set[int]) -> Self:
        return cls(
            round=pairing.match.round,
            players=[names.get(pairing.match.first_id), names.get(pairing.match.second_id)],
            frames_won=[side.frames_won for side in pairing.sides],
            winner=names.get(pairing.match.winner_id),
            frames=[Frame.of(frame, names, voided) for frame in pairing.frames],
        )


class TournamentInFull(Tournament):
    matches: list[Match]
    """The bracket, round by round. It is empty until the table starts."""


def _names(table: models.Table) -> Names:
    return {seat.pk: str(seat) for seat in table.seats.all()}


def _tables() -> QuerySet[models.Table]:
    return selectors.with_seats(selectors.listed_tables())


@router.get("/tournaments", response=many(Tournament))
def list_tournaments(
    request: HttpRequest,
    paging: Query[Paging],
    status: Literal["open", "running", "finished"] | None = None,
) -> Any:
    """Newest first. A table by invitation appears once it starts, and a practice table never."""
    tables = _tables().filter(status=status) if status else _tables()
    return paged(request, paging, tables, Tournament.of)


@router.get("/tournaments/{id}", response=one(TournamentInFull))
def get_tournament(request: HttpRequest, id: Annotated[int, Path(ge=1)]) -> TournamentInFull:
    """One of those tables, with its matches and frames."""
    with snapshot():
        table = found(_tables().filter(pk=id), "There is no such public table.")
        rounds = snapshots.table_snapshot(table, timezone.now()).rounds
        voided = set(table.frames.filter(result__voided=True).values_list("pk", flat=True))
    names = _names(table)
    matches = [Match.of(pairing, names, voided) for each in rounds for pairing in each.pairings]
    return TournamentInFull(**dict(Tournament.of(table)), matches=matches)
