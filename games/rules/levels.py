"""Levels of difficulty: where each variant's are cut, and deals that are known to have each."""

import json
import secrets
from bisect import bisect
from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.rules.deals import Variant

LEVELS = range(1, 6)
# `games.solver.calibrate` writes it.
TABLE = Path(__file__).with_name("levels.json")


class Record(NamedTuple):
    """How the simulated casual player did on a deal. Lower is easier."""

    losses: int
    effort: int  # Its moves, and the cards that it never got home. This only breaks ties.


class Scale(NamedTuple):
    patience: int  # The moves after which that player gives up.
    cuts: list[Record]  # The easiest record of levels 2 to 5.
    deals: list[list[int]]  # Winnable deals of each level.

    def level(self, record: Record) -> int:
        return LEVELS[bisect(self.cuts, record)]


def has_levels(variant: Variant) -> bool:
    """The tightest variants have too few known wins to be cut into five."""
    return str(variant) in _table()


def scale_of(variant: Variant) -> Scale:
    return _table()[str(variant)]


def random_deal(variant: Variant, level: int) -> int:
    return secrets.choice(scale_of(variant).deals[level - 1])


@cache
def _table() -> dict[str, Scale]:
    return {
        name: Scale(patience, [Record(*cut) for cut in cuts], deals)
        for name, (patience, cuts, deals) in json.loads(TABLE.read_bytes()).items()
    }
