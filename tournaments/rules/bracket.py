"""The shape of a knockout. Rounds count from 1; seats and a round's matches do too."""

from collections.abc import Sequence
from typing import TypeVar

Seat = TypeVar("Seat")

SIZES = (2, 4, 8, 16)
LENGTHS = (1, 3, 5)


def rounds(size: int) -> int:
    return size.bit_length() - 1


def matches(size: int) -> list[tuple[int, int]]:
    """Each match as (round, slot)."""
    return [(at, slot + 1) for at in range(1, rounds(size) + 1) for slot in range(size >> at)]


def size_for(players: int) -> int:
    """The smallest bracket that holds them."""
    return next(size for size in SIZES if size >= players)


def opening_round(seats: Sequence[Seat]) -> list[tuple[Seat, Seat | None]]:
    """Its matches, in order. The earliest seats have byes, and the rest meet their neighbours."""
    byes = size_for(len(seats)) - len(seats)
    pairs = zip(seats[byes::2], seats[byes + 1 :: 2], strict=True)
    return [*((seat, None) for seat in seats[:byes]), *pairs]


def onward(round_number: int, slot: int) -> tuple[int, int, bool]:
    """The round and slot that the winner goes to, and whether as its earlier seat."""
    return round_number + 1, (slot + 1) // 2, slot % 2 == 1


def majority(frames: int) -> int:
    return frames // 2 + 1


def players_in(size: int, round_number: int) -> int:
    """How many start that round: 2 in the final."""
    return size >> (round_number - 1)
