"""Variants, and the order in which a deal's cards come off the deck."""

import random
from dataclasses import dataclass
from functools import lru_cache

from games.rules import cards
from games.rules.cards import Card

MAX_DEAL = 2**31 - 1
COLUMN_COUNTS = range(4, 11)
CELL_COUNTS = range(1, 11)

Deck = tuple[Card, ...]


@dataclass(frozen=True, order=True)
class Variant:
    columns: int = 8
    cells: int = 4

    def __post_init__(self) -> None:
        if self.columns not in COLUMN_COUNTS:
            raise ValueError("A game has 4 to 10 columns.")
        if self.cells not in CELL_COUNTS:
            raise ValueError("A game has 1 to 10 free cells.")

    def __str__(self) -> str:
        return f"{self.columns}×{self.cells}"


CLASSIC = Variant()
VARIANTS = tuple(Variant(columns, cells) for columns in COLUMN_COUNTS for cells in CELL_COUNTS)


def numbered_deck(deal: int) -> Deck:
    """Microsoft's deal of that number, in dealing order."""
    if not 1 <= deal <= MAX_DEAL:
        raise ValueError(f"Deals are numbered 1 to {MAX_DEAL:,}.")
    left = list(cards.DECK)
    dealt = []
    seed = deal
    while left:
        seed = (seed * 214013 + 2531011) % 2**31
        index = (seed >> 16) % len(left)
        dealt.append(left[index])
        left[index] = left[-1]
        left.pop()
    return tuple(dealt)


def shuffled_deck(source: random.Random) -> Deck:
    """A deal with no number. A secret deal needs `random.SystemRandom()` as its source."""
    return tuple(source.sample(cards.DECK, 52))


def write_deck(deck: Deck) -> str:
    """The stored form of a layout: 104 letters, `JD2D9H…`, in dealing order."""
    return "".join(map(cards.code, deck))


@lru_cache(maxsize=1024)
def read_deck(text: str) -> Deck:
    deck = tuple(cards.from_code(text[at : at + 2]) for at in range(0, len(text), 2))
    if sorted(deck) != list(cards.DECK):
        raise ValueError("A layout holds each of the 52 cards once.")
    return deck
