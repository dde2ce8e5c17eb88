"""Sets of cards as integers: bit n stands for card n, so each rank is four bits, C D H S."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from games.solver.compiling import inner

CardSet = int

RANK = 4  # Shifting a set left by this much raises each card by one rank.
ALL_CARDS = (1 << 52) - 1
CLUBS = 0x1111111111111
ACES = 0xF
UP_TO_TWOS = 0xFF
UP_TO_THREES = 0xFFF
_CLUBS_AND_HEARTS = 0x5555555555555
_CLUBS_AND_DIAMONDS = 0x3333333333333
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D  # Any large odd number whose bits look random.
_ZERO_IS_ALLOWED = ir.Constant(ir.IntType(1), 0)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[CardSet], int]:
    """One machine instruction on an integer, for compiled code."""

    def typed(_context: Any, _cards: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[CardSet], int], intrinsic(typed))


count = _instruction(lambda builder, cards: builder.ctpop(cards))
lowest = _instruction(lambda builder, cards: builder.cttz(cards, _ZERO_IS_ALLOWED))


@inner
def first_opposites(cards: CardSet) -> CardSet:
    """Each card changed for one of its rank in the other colour: C with D, and H with S."""
    return (cards & _CLUBS_AND_HEARTS) << 1 | (cards >> 1) & _CLUBS_AND_HEARTS


@inner
def second_opposites(cards: CardSet) -> CardSet:
    """Each card changed for the other such card: C with H, and D with S."""
    return (cards & _CLUBS_AND_DIAMONDS) << 2 | (cards >> 2) & _CLUBS_AND_DIAMONDS


@inner
def same_colour(cards: CardSet) -> CardSet:
    """Each card changed for the other of its rank and colour."""
    return first_opposites(second_opposites(cards))


@inner
def parents(cards: CardSet) -> CardSet:
    """The cards on which any of these could be built."""
    return (first_opposites(cards) | second_opposites(cards)) << RANK & ALL_CARDS


@inner
def next_for_home(home: CardSet) -> CardSet:
    """The next card of each foundation."""
    return (home << RANK | ACES) & ~home & ALL_CARDS


@inner
def hash_sets(one: int, two: int, three: int) -> int:
    """64 bits, of which the high ones are mixed best. The products wrap round."""
    mixed = one * _HASH_MULTIPLIER
    mixed = (mixed ^ mixed >> 32 ^ two) * _HASH_MULTIPLIER
    return (mixed ^ mixed >> 32 ^ three) * _HASH_MULTIPLIER


@inner
def slot_of(hashed: int, slots: int) -> int:
    """Where a hash belongs in a table of up to 2**31 slots."""
    return (hashed >> 33 & 0x7FFFFFFF) * slots >> 31
