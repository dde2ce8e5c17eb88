"""Keeping enough puzzles in stock, a second or two at a time."""

import random
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import Max

from games.practice import Practice
from games.rules.deals import CLASSIC
from games.rules.moves import write_moves
from games.rules.turns import write_turns
from games.services import plays
from study.models import Puzzle, Student
from study.models.dealt import dealt_as
from study.selectors import puzzles

if TYPE_CHECKING:
    from study.mining import Choice

SLICE_SECONDS = 2.0
# Far beyond the championship, and beyond the deals that practice picks at random.
DEALS = range(1_000_001, 2**31)
# So many are kept that even the keenest player hasn't tried, up to `MOST`.
UNTRIED, MOST = 50, 100_000


def shortage() -> int:
    keenest = Student.objects.aggregate(most=Max("rated_tries"))["most"] or 0
    wanted = max(settings.FREECELL_PUZZLE_STOCK, min(keenest + UNTRIED * bool(keenest), MOST))
    return max(wanted - puzzles.mined().count(), 0)


def refill() -> None:
    """A site with no puzzle goes on until it has its first."""
    missing, end = shortage(), time.monotonic() + SLICE_SECONDS
    while missing and (time.monotonic() < end or not puzzles.mined().exists()):
        missing -= add_from(random.SystemRandom().choice(DEALS))


def add_from(deal: int) -> bool:
    """Whether that deal gave a new puzzle."""
    from study import mining  # Here, so that a web process never loads numba.

    if (mined := mining.mine(deal, CLASSIC)) is None:
        return False
    fields = {
        **dealt_as(plays.dealt(Practice.kind, CLASSIC, deal=deal)),
        "text": write_turns(mined.turns),
        "judged": as_stored(mined.choices),
        "theme": mined.theme,
        "rating": mined.rating,
    }
    return Puzzle.objects.get_or_create(deal=deal, review=None, defaults=fields)[1]


def as_stored(judged: Iterable["Choice"]) -> list[list[object]]:
    return [
        [str(move), "" if win is None else write_moves((move, *win)), never_home]
        for move, win, never_home, _ in judged
    ]
