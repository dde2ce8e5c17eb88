"""Opening a table, sitting down and getting up."""

import secrets
from datetime import timedelta
from itertools import cycle

from django.conf import settings
from django.utils import timezone

from players.models import Player
from ratings.club_history import club_lock
from tournaments import bracket, deadlines, knockout, racing, waiting
from tournaments.models import Pace, Seat, Status, Table
from tournaments.news import redraw, tell


class Refused(Exception):
    """Why not, in words for the player."""


def open_table(host: Player, size: int, best_of: int, *, by_link: bool = False) -> Table:
    return _open(host, size, best_of, key=secrets.token_urlsafe(12) if by_link else "")


def challenge(host: Player, opponent: Player, best_of: int) -> Table:
    """A duel kept for one opponent. Two players who challenge each other meet at one table."""
    if opponent == host:
        raise Refused("You can't challenge yourself. Try a practice table.")
    if not opponent.may_compete:
        raise Refused(f"{opponent.username} can't play in the club at present.")
    waiting.clear_lobby()
    with club_lock():
        theirs = Table.objects.filter(status=Status.OPEN, host=opponent, invited=host)
        if table := theirs.filter(best_of=best_of).first():
            sit(host, table.pk)
            return table
        table = _open(host, 2, best_of, invited=opponent)
        text = f"challenges you to a duel, {table.length}."
        tell(opponent.pk, text, table.get_absolute_url(), "Answer", host.pk)
    return table


def open_practice(host: Player, size: int, best_of: int, paces: list[str]) -> Table:
    """An unrated table that starts at once, its other seats taken by computers at these paces."""
    if not paces or not set(paces) <= set(Pace.values):
        raise Refused(f"A computer's pace is one of {', '.join(Pace.values)}.")
    with club_lock():
        table = _open(host, size, best_of, is_practice=True)
        Seat.objects.bulk_create(
            Seat(table=table, number=number, pace=pace)
            for number, pace in zip(range(2, size + 1), cycle(paces))
        )
        knockout.begin(table, table.seats.get(number=1), timezone.now())
    return table


def _open(host: Player, size: int, best_of: int, **fields: object) -> Table:
    if size not in bracket.SIZES or best_of not in bracket.LENGTHS:
        raise Refused("A table has 2, 4, 8 or 16 seats, and a match 1, 3 or 5 frames.")
    waiting.clear_lobby()
    with club_lock():
        _check_free(host)
        now = timezone.now()
        expiry = now + timedelta(seconds=settings.FREECELL_CLUB_TABLE_SECONDS)
        table = Table.objects.create(
            host=host, size=size, best_of=best_of, expires_at=expiry, **fields
        )
        Seat.objects.create(table=table, number=1, player=host, idle_at=waiting.idle_at(now))
    return table


def sit(player: Player, table_id: int, key: str = "") -> Seat:
    """Take the first free seat, and start the table if it was the last."""
    waiting.clear_lobby()
    with club_lock():
        table = Table.objects.get(pk=table_id)
        if seat := table.seats.filter(player=player, held=True).first():
            return seat
        if table.status == Status.CANCELLED:
            raise Refused("That table has closed.")
        if table.status != Status.OPEN:
            raise Refused("That table is full: someone else took the last seat.")
        if not admits(table, player, key):
            raise Refused("That table is by invitation only.")
        _check_free(player)
        now = timezone.now()
        free = set(range(1, table.size + 1)) - set(table.seats.values_list("number", flat=True))
        seat = table.seats.create(number=min(free), player=player, idle_at=waiting.idle_at(now))
        if len(free) == 1:
            knockout.begin(table, seat, now)
        redraw(table.pk)
    return seat


def admits(table: Table, player: Player | None, key: str) -> bool:
    if table.invited_id:
        return player is not None and player.pk == table.invited_id
    return not table.key or secrets.compare_digest(table.key.encode(), key.encode())


def _check_free(player: Player) -> None:
    if not player.may_compete:
        raise Refused("Your account is suspended, so you can't play in the club at present.")
    if seat := seat_of(player):
        deadlines.settle(seat.table_id)
        if seat_of(player):
            raise Refused(f"You have a seat at table {seat.table_id}. Finish or leave that first.")


def seat_of(player: Player) -> Seat | None:
    return Seat.objects.filter(player=player, held=True).select_related("table").first()


def leave(player: Player, table_id: int | None = None) -> None:
    """Give up their seat, at this table or wherever it is. After the start, that loses the match.

    This also unseats a banned or suspended player, whose last frame is then not rated.
    """
    with club_lock():
        seat = seat_of(player)
        if seat is None or table_id not in (None, seat.table_id):
            return
        if seat.table.status == Status.OPEN:
            waiting.vacate(seat)
        else:
            racing.withdraw(seat)


def decline(player: Player, table_id: int) -> None:
    with club_lock():
        for table in Table.objects.filter(pk=table_id, status=Status.OPEN, invited=player):
            waiting.cancel(table, "declined your challenge.", player.pk)


def rematch(player: Player, table_id: int) -> Table:
    """The same table again. The first to ask opens it, and the others who ask sit down."""
    waiting.clear_lobby()
    with club_lock():
        old = Table.objects.get(pk=table_id)
        seats = list(old.seats.all())
        if old.status != Status.FINISHED or player.pk not in [seat.player_id for seat in seats]:
            raise Refused("A rematch is for those who played, once the table has finished.")
        others = [seat.player for seat in seats if seat.player and seat.player != player]
        again = old.rematch
        if again and (again.status == Status.OPEN or again.seats.filter(player=player, held=True)):
            sit(player, again.pk, again.key)
            return again
        if old.is_practice:
            paces = [seat.pace for seat in seats if seat.is_computer]
            return open_practice(player, old.size, old.best_of, paces)
        if old.size == 2:
            table = challenge(player, others[0], old.best_of)
        else:
            table = open_table(player, old.size, old.best_of, by_link=bool(old.key))
        Table.objects.filter(pk=old.pk).update(rematch=table)
        redraw(old.pk)
    return table
