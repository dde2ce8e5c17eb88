"""Keeping `Player.may_have_club_seat`, which saves most pages the query for the club's banner.

It must be true for everyone who holds a seat or is challenged to one, and may be for others.
Neither function runs under the club's lock, which would hold up every race while it waited for a
player's row. They are safe together because one sets the flag after the seat is saved, and the
other looks for a seat again after it clears the flag.
"""

from django.db.models import Exists, OuterRef

from common import locks
from players.models import Player
from tournaments.models import Seat, Status, Table

WRITES_BETWEEN_PAUSES = 50


def set_flag(player_id: int) -> None:
    """Call it once their seat is committed."""
    Player.objects.filter(pk=player_id).update(may_have_club_seat=True)


def clear_unused_flags() -> None:
    held = Seat.objects.filter(held=True)
    challenges = Table.objects.filter(status=Status.OPEN)
    unseated = Player.objects.filter(
        ~Exists(held.filter(player=OuterRef("pk"))),
        ~Exists(challenges.filter(invited=OuterRef("pk"))),
        may_have_club_seat=True,
    )
    for count, player_id in enumerate(unseated.values_list("pk", flat=True), 1):
        Player.objects.filter(pk=player_id).update(may_have_club_seat=False)
        if held.filter(player=player_id).exists() or challenges.filter(invited=player_id).exists():
            set_flag(player_id)
        if count % WRITES_BETWEEN_PAUSES == 0:
            locks.pause_for_other_writers()
