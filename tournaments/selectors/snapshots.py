"""All that anyone may know about a table. Nothing here holds a layout or a move."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import F

from ratings.models.club import ClubChange
from tournaments.models import Frame, Match, Racer, Seat, Table
from tournaments.rules import bracket


@dataclass
class Entrant:
    """A seat, with its player's club rating now and what this table has added to it."""

    seat: Seat
    rating: int | None
    gained: int = 0


@dataclass
class Side:
    """One half of a match. `racer` and `cards_home` are those of its latest frame."""

    entrant: Entrant | None
    frames_won: int = 0
    is_winner: bool = False
    racer: Racer | None = None
    cards_home: int = 0

    @property
    def timetable(self) -> list[int]:
        """When each of a computer's cards goes home, in Unix milliseconds, for its page to show."""
        racer = self.racer
        if not (racer and racer.play_id is None and racer.frame.started_at):
            return []
        start = round(racer.frame.started_at.timestamp() * 1000)
        return [start + each for each in racer.times]


@dataclass
class Pairing:
    """A match, with its two sides and its frames so far."""

    match: Match
    sides: tuple[Side, Side]
    frames: list[Frame] = field(default_factory=list)

    @property
    def live(self) -> Frame | None:
        return self.frames[-1] if self.frames and not self.frames[-1].is_over else None

    @property
    def is_bye(self) -> bool:
        return self.match.winner_id is not None and self.match.second_id is None

    def seen_from(self, seat: Seat) -> tuple[Side, Side]:
        """That seat's side, then the other."""
        return self.sides if self.match.first_id == seat.pk else self.sides[::-1]


@dataclass
class Round:
    """`players` is how many start it."""

    players: int
    pairings: list[Pairing]


@dataclass
class TableSnapshot:
    """It has no rounds until the table starts."""

    table: Table
    entrants: list[Entrant]
    rounds: list[Round]

    def pairings_of(self, seat: Seat) -> list[Pairing]:
        pairings = (each for round_ in self.rounds for each in round_.pairings)
        return [each for each in pairings if seat.pk in (each.match.first_id, each.match.second_id)]

    @property
    def last_frame(self) -> Frame:
        """The frame that decided a finished table."""
        return self.rounds[-1].pairings[0].frames[-1]

    @property
    def champion(self) -> Entrant | None:
        return next((each for each in self.entrants if each.seat.pk == self.table.winner_id), None)


def table_snapshot(table: Table, now: datetime) -> TableSnapshot:
    seats = Seat.objects.filter(table=table).select_related("player")
    entrants = {
        seat.pk: Entrant(seat, None if seat.is_computer else seat.rating or 0)
        for seat in seats.annotate(rating=F("player__club_standing__rating"))
    }
    if table.started_at is None:
        return TableSnapshot(table, list(entrants.values()), [])

    pairings = {}
    for match in Match.objects.filter(table=table):
        first, second = (
            Side(entrants.get(seat_id or 0), is_winner=bool(seat_id) and seat_id == match.winner_id)
            for seat_id in (match.first_id, match.second_id)
        )
        pairings[match.pk] = Pairing(match, (first, second))
    racers = (
        Racer.objects.filter(frame__table=table)
        .select_related("frame")
        .defer("frame__layout", "frame__solution")
    )
    for racer in racers:
        frame = racer.frame
        pairing = pairings[frame.match_id]
        is_first = racer.seat_id == pairing.match.first_id
        if is_first:
            pairing.frames.append(frame)
        side = pairing.sides[0 if is_first else 1]
        side.racer = racer
        side.cards_home = racer.cards_home(frame.elapsed_ms(now))
        side.frames_won += frame.winner_id == racer.seat_id and frame.started_at is not None
    if any(racer.frame.result_id for racer in racers):
        by_player = {each.seat.player_id: each for each in entrants.values()}
        changes = ClubChange.objects.filter(result__frame__table=table)
        for player_id, change in changes.values_list("player", "change"):
            by_player[player_id].gained += change

    rounds = [
        Round(
            bracket.players_in(table.size, at),
            [pairing for pairing in pairings.values() if pairing.match.round == at],
        )
        for at in range(1, bracket.rounds(table.size) + 1)
    ]
    return TableSnapshot(table, list(entrants.values()), rounds)
