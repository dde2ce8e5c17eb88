"""Opening a table, sitting down and getting up.

These are idempotent: a player who already has the seat that they ask for is given it again.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import cycle, islice

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from common.live.topics import publish
from players.accounts import blocking
from players.models import Player
from players.topics import inbox_topic
from ratings.club.services import club_lock
from tournaments.models import Closure, Departure, Pace, Seat, Status, Table
from tournaments.notifications import Challenged, RematchOffered
from tournaments.rules import bracket
from tournaments.services import deadlines, knockout, racing, seat_flags, updates, waiting
from tournaments.topics import LOBBY

_HOST_GONE = {
    Departure.LEFT: Closure.WITHDRAWN,
    Departure.SUSPENDED: Closure.HOST_SUSPENDED,
    Departure.BANNED: Closure.HOST_BANNED,
    Departure.DELETED: Closure.HOST_DELETED,
}
_INVITEE_GONE = {
    Departure.SUSPENDED: Closure.INVITEE_SUSPENDED,
    Departure.BANNED: Closure.INVITEE_BANNED,
    Departure.DELETED: Closure.INVITEE_DELETED,
}


class Refused(Exception):
    """The message tells the player why."""


class TableClosed(Refused):
    """The table's own page says why."""

    def __init__(self) -> None:
        super().__init__(_("That table has closed."))


@contextmanager
def _seating_lock(player: Player) -> Iterator[None]:
    """The club's lock, for seating this player. Any deadline that frees their seat goes first."""
    waiting.expire_overdue()
    if seat := seat_of(player):
        deadlines.enforce(seat.table_id)
    with club_lock():
        yield
    seat_flags.set_flag(player.pk)
    publish(inbox_topic(player.pk), LOBBY)


def open_table(host: Player, size: int, best_of: int, *, by_link: bool = False) -> Table:
    with _seating_lock(host):
        return _open_table(host, size, best_of, by_link)


def _open_table(host: Player, size: int, best_of: int, by_link: bool) -> Table:
    same = _unplayed(host, host=host, size=size, best_of=best_of, invited=None, is_practice=False)
    if same and bool(same.key) == by_link:
        return same
    return _open(host, size, best_of, key=secrets.token_urlsafe(12) if by_link else "")


def challenge(host: Player, opponent: Player, best_of: int) -> Table:
    """A duel kept for one opponent. Two players who challenge each other meet at one table."""
    with _seating_lock(host):
        return _challenge(host, opponent, best_of)


def _challenge(host: Player, opponent: Player, best_of: int, *, again: bool = False) -> Table:
    if why := challenge_refusal(host, Player.objects.get(pk=opponent.pk)):
        raise Refused(why)
    for one, other in ((host, opponent), (opponent, host)):
        if same := _unplayed(host, host=one, invited=other, best_of=best_of):
            return same
    theirs = Table.objects.filter(status=Status.OPEN, host=opponent, invited=host)
    if table := theirs.filter(best_of=best_of).first():
        _sit(host, table)
        return table
    table = _open(host, 2, best_of, invited=opponent)
    updates.invite(table, RematchOffered(table.pk) if again else Challenged(table.pk, best_of))
    return table


def challenge_refusal(host: Player, opponent: Player) -> str:
    """Why this opponent can't be challenged, if they can't."""
    if opponent == host:
        return _("You can't challenge yourself. Try a practice table.")
    if not opponent.may_compete:
        return _("{name} can't play in the club at present.").format(name=opponent.username)
    if blocking.blocks(opponent.pk, host.pk):
        return _("{name} doesn't take challenges from you.").format(name=opponent.username)
    return ""


def open_practice(host: Player, size: int, best_of: int, paces: list[str]) -> Table:
    """An unrated table that starts at once, its other seats taken by computers at these paces."""
    if not paces or not set(paces) <= set(Pace.values):
        raise Refused(
            _("A computer's pace is one of {paces}.").format(paces=", ".join(Pace.values))
        )
    with _seating_lock(host):
        return _open_practice(host, size, best_of, paces)


def _open_practice(host: Player, size: int, best_of: int, paces: list[str]) -> Table:
    same = _unplayed(host, size=size, best_of=best_of, is_practice=True)
    if same and _paces_at(same) == list(islice(cycle(paces), size - 1)):
        return same
    table = _open(host, size, best_of, is_practice=True)
    Seat.objects.bulk_create(
        Seat(table=table, number=number, pace=pace)
        for number, pace in zip(range(2, size + 1), cycle(paces))
    )
    knockout.begin(table, table.seats.get(number=1), timezone.now())
    return table


def _paces_at(table: Table) -> list[str]:
    return list(table.seats.filter(player=None).values_list("pace", flat=True))


def _unplayed(player: Player, **like: object) -> Table | None:
    """The table at which they sit, if it is like this and they have yet to be dealt a frame."""
    seat = seat_of(player)
    if seat is None or seat.races.filter(frame__started_at__isnull=False).exists():
        return None
    return Table.objects.filter(pk=seat.table_id, **like).first()


def _open(
    host: Player, size: int, best_of: int, *, is_practice: bool = False, **fields: object
) -> Table:
    if size not in bracket.SIZES or best_of not in bracket.LENGTHS:
        raise Refused(_("A table has 2, 4, 8 or 16 seats, and a match 1, 3 or 5 frames."))
    _check_may_sit(host, is_practice)
    now = timezone.now()
    expiry = now + timedelta(seconds=settings.FREECELL_CLUB_TABLE_SECONDS)
    table = Table.objects.create(
        host=host, size=size, best_of=best_of, is_practice=is_practice, expires_at=expiry, **fields
    )
    Seat.objects.create(table=table, number=1, player=host, idle_at=waiting.idle_at(now))
    return table


def sit(player: Player, table_id: int, key: str = "", *, leaving: int | None = None) -> Seat:
    """Take the first free seat, and start the table if it was the last.

    They give up a seat at the table numbered `leaving`, but only if they get this one.
    """
    with _seating_lock(player):
        if leaving not in (None, table_id):
            leave(player, leaving)  # A refusal below rolls this back.
        return _sit(player, Table.objects.get(pk=table_id), key)


def _sit(player: Player, table: Table, key: str = "") -> Seat:
    if seat := table.seats.filter(player=player).first():
        return seat
    if table.status == Status.CANCELLED:
        raise TableClosed
    if table.status != Status.OPEN:
        raise Refused(_("That table is full: someone else took the last seat."))
    if not admits(table, player, key):
        raise Refused(_("That table is by invitation only."))
    _check_may_sit(player)
    now = timezone.now()
    free = set(range(1, table.size + 1)) - set(table.seats.values_list("number", flat=True))
    seat = table.seats.create(number=min(free), player=player, idle_at=waiting.idle_at(now))
    if len(free) == 1:
        knockout.begin(table, seat, now)
    updates.invalidate_table(table.pk)
    return seat


def starter_of(table: Table) -> int | None:
    """Who may start it before it is full: the host, or once they have left, the earliest seat."""
    seated = list(table.seats.values_list("player", flat=True))
    return table.host_id if table.host_id in seated else next(iter(seated), None)


def start_early(player: Player, table_id: int) -> None:
    """The table shrinks to the smallest bracket that holds those present."""
    waiting.expire_overdue()
    with club_lock():
        table = Table.objects.get(pk=table_id)
        if table.status != Status.OPEN:
            return
        if starter_of(table) != player.pk:
            raise Refused(_("Only the host can start the table before it is full."))
        present = table.seats.count()
        if present < 2:
            raise Refused(_("Nobody else is at the table now, so it can't start."))
        table.size = bracket.size_for(present)
        table.save(update_fields=["size"])
        knockout.begin(table, table.seats.get(player=player), timezone.now())
        updates.invalidate_table(table.pk)


def admits(table: Table, player: Player | None, key: str) -> bool:
    if table.invited_id:
        return player is not None and player.pk == table.invited_id
    return not table.key or secrets.compare_digest(table.key.encode(), key.encode())


def seat_refusal(player: Player, is_practice: bool = False) -> str:
    """Why they can't take a new seat, if they can't."""
    if not player.is_active:
        return _("Your account is closed, so you can't play in the club.")
    if player.is_suspended and not is_practice:
        return _("Your account is suspended, so you can only practise against the computer.")
    if seat := seat_of(player):
        text = _("You have a seat at table {number}. Finish or leave that first.")
        return text.format(number=seat.table_id)
    return ""


def _check_may_sit(player: Player, is_practice: bool = False) -> None:
    # Read again, since a ruling or a deletion may have had the lock first.
    if why := seat_refusal(Player.objects.get(pk=player.pk), is_practice):
        raise Refused(why)


def seat_of(player: Player) -> Seat | None:
    return Seat.objects.filter(player=player, held=True).select_related("table").first()


def leave(player: Player, table_id: int | None = None, at: datetime | None = None) -> None:
    """Give up their seat, at this table or wherever it is. After the start, that loses the match.

    Call it too once an account has been suspended, banned or deleted. That is then recorded as
    the reason, their last frame isn't rated, and the challenges sent to them are closed. A
    suspended player keeps a seat at a practice table, unless that table is named.

    It does nothing slow, so the caller may hold locks.
    """
    at = at or timezone.now()
    with club_lock():
        why = _departure_of(Player.objects.get(pk=player.pk))
        if why in _INVITEE_GONE:
            for table in Table.objects.filter(status=Status.OPEN, invited=player):
                waiting.cancel(table, _INVITEE_GONE[why])
        seat = seat_of(player)
        if seat is None or table_id not in (None, seat.table_id):
            return
        if why == Departure.SUSPENDED and seat.table.is_practice:
            if table_id is None:
                return
            why = Departure.LEFT
        if seat.table.status == Status.OPEN:
            waiting.vacate(seat, _HOST_GONE[why] if seat.table.invited_id else Closure.DESERTED)
        else:
            racing.withdraw(seat, why, at)


def _departure_of(player: Player) -> Departure:
    if player.deleted_at:
        return Departure.DELETED
    if not player.is_active:
        return Departure.BANNED
    return Departure.SUSPENDED if player.is_suspended else Departure.LEFT


def decline(player: Player, table_id: int) -> None:
    with club_lock():
        for table in Table.objects.filter(pk=table_id, status=Status.OPEN, invited=player):
            is_rematch = Table.objects.filter(rematch=table).exists()
            waiting.cancel(table, Closure.REMATCH_DECLINED if is_rematch else Closure.DECLINED)


def rematch(player: Player, table_id: int) -> Table:
    """The same table again. The first to ask opens it, and the others who ask sit down."""
    with _seating_lock(player):
        old = Table.objects.get(pk=table_id)
        seats = list(old.seats.all())
        if old.status != Status.FINISHED or player.pk not in [seat.player_id for seat in seats]:
            raise Refused(_("A rematch is for those who played, once the table has finished."))
        others = [seat.player for seat in seats if seat.player and seat.player != player]
        again = old.rematch
        if again and (again.status == Status.OPEN or again.seats.filter(player=player, held=True)):
            _sit(player, again, again.key)
            return again
        if old.is_practice:
            return _open_practice(player, old.size, old.best_of, _paces_at(old))
        if old.size == 2:
            table = _challenge(player, others[0], old.best_of, again=True)
        else:
            table = _open_table(player, old.size, old.best_of, by_link=bool(old.key))
        Table.objects.filter(pk=old.pk).update(rematch=table)
        updates.invalidate_table(old.pk)
    return table
