"""What has been learned about the bound, in a form that serves many positions at once.

A deal has only some thousands of sets of breaks, but millions of ways to build on them. So an
entry belongs to a set of breaks, and holds two kinds of fact that are true whatever is built:

- A *lower limit*: with these few links, k cuts are needed. With any other links, that leaves k
  less one for each of the few that is missing.
- An *order* of sending the cards home, with the breaks and the links that it would need cut.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.cardsets import ALL_CARDS, CardSet, count, hash_sets, slot_of
from games.solver.compiling import inner, outlined

ENTRIES = 1 << 15
LIMITS, ORDERS = 64, 8  # The most of each in an entry.
_RIVALS = 4
MAX_CUTS = 52  # There are fewer links than cards.
_CUTS = 56  # A number of cuts is kept above this bit of a set of cards.

Entry = Any  # One record of type ENTRY.

ENTRY = np.dtype(
    [
        ("limit_first", np.int64, LIMITS),  # With k.
        ("limit_second", np.int64, LIMITS),
        ("order_first", np.int64, ORDERS),  # With the number of breaks that it cuts.
        ("order_second", np.int64, ORDERS),
        ("order_breaks", np.int64, ORDERS),
        ("limits", np.int64),  # How many there have been.
        ("orders", np.int64),
    ]
)
SLOT = np.dtype([("breaks", np.int64), ("entry", np.int64)])
BYTES_PER_ENTRY = ENTRY.itemsize + 2 * SLOT.itemsize


class Memo(NamedTuple):
    entries: NDArray[Any]  # Used from 1. When they run out, all are forgotten.
    lookup: NDArray[Any]
    used: NDArray[np.int64]
    stack: NDArray[np.int64]  # For the search in `bound`.


def new_memo(entries: int = ENTRIES) -> Memo:
    stack = np.empty((MAX_CUTS + 1, 8), np.int64)
    lookup = np.zeros(entries * 2, SLOT)
    return Memo(np.empty(entries + 1, ENTRY), lookup, np.zeros(1, np.int64), stack)


@inner
def entry_for(memo: Memo, breaks: CardSet) -> Entry:
    """It is good until the next call."""
    slot = _find(memo, breaks)
    return memo.entries[memo.lookup[slot].entry or _new_entry(memo, breaks)]


@inner
def _find(memo: Memo, breaks: CardSet) -> int:
    slot = slot_of(hash_sets(0, 0, breaks), len(memo.lookup))
    while memo.lookup[slot].entry and memo.lookup[slot].breaks != breaks:
        slot = slot + 1 if slot + 1 < len(memo.lookup) else 0
    return slot


@outlined
def _new_entry(memo: Memo, breaks: CardSet) -> int:
    if memo.used[0] + 1 == len(memo.entries):
        memo.used[0] = 0
        for slot in range(len(memo.lookup)):
            memo.lookup[slot].entry = 0
    memo.used[0] += 1
    held = memo.lookup[_find(memo, breaks)]
    held.breaks, held.entry = breaks, memo.used[0]
    entry = memo.entries[held.entry]
    entry.limits = entry.orders = 0
    for index in range(LIMITS):
        entry.limit_first[index] = entry.limit_second[index] = 0
    for index in range(ORDERS):
        entry.order_first[index], entry.order_second[index] = MAX_CUTS + 1 << _CUTS, 0
    return int(held.entry)


@inner
def at_least(entry: Entry, on_first: CardSet, on_second: CardSet) -> int:
    """The most cuts that these links are known to need."""
    most = 0
    for index in range(LIMITS):
        most = max(most, _limit(entry, index, on_first, on_second))
    return most


@inner
def at_most(entry: Entry, on_first: CardSet, on_second: CardSet) -> int:
    """The fewest cuts that are known to be enough for these links."""
    least = MAX_CUTS + 1
    for index in range(ORDERS):
        least = min(least, _order_cost(entry, index, on_first, on_second))
    return least


@inner
def links_to_blame(entry: Entry, on_first: CardSet, on_second: CardSet, budget: int) -> CardSet:
    """As few as are known of the links that by themselves need more cuts than `budget`."""
    fewest = none = MAX_CUTS + 1 << _CUTS
    for index in range(LIMITS):
        links = entry.limit_first[index] & on_first | entry.limit_second[index] & on_second
        is_enough = _limit(entry, index, on_first, on_second) > budget
        fewest = min(fewest, count(links) << _CUTS | links if is_enough else none)
    return fewest & ALL_CARDS


@inner
def known_cuts(entry: Entry, on_first: CardSet, on_second: CardSet) -> CardSet:
    """The cuts that `at_most` counted."""
    least, index = at_most(entry, on_first, on_second), 0
    while _order_cost(entry, index, on_first, on_second) != least:
        index += 1
    links = entry.order_first[index] & on_first | entry.order_second[index] & on_second
    return int(entry.order_breaks[index] | links)


@inner
def add_limit(entry: Entry, on_first: CardSet, on_second: CardSet, cuts: int) -> None:
    """Once the entry is full, this replaces the least useful of a few others."""
    index = entry.limits
    if index >= LIMITS:
        first = index = entry.limits * _RIVALS % LIMITS
        for rival in range(first + 1, first + _RIVALS):
            if _usefulness(entry, rival) < _usefulness(entry, index):
                index = rival
    entry.limit_first[index], entry.limit_second[index] = on_first | cuts << _CUTS, on_second
    entry.limits += 1


@inner
def add_order(entry: Entry, breaks: CardSet, on_first: CardSet, on_second: CardSet) -> None:
    index = entry.orders % ORDERS
    entry.order_first[index] = on_first | count(breaks) << _CUTS
    entry.order_second[index], entry.order_breaks[index] = on_second, breaks
    entry.orders += 1


@inner
def _usefulness(entry: Entry, index: int) -> int:
    """A limit serves more often if it is high, and if it names few links."""
    first = entry.limit_first[index]
    return 2 * int(first >> _CUTS) - count(first & ALL_CARDS | entry.limit_second[index])


@inner
def _limit(entry: Entry, index: int, on_first: CardSet, on_second: CardSet) -> int:
    first, second = entry.limit_first[index], entry.limit_second[index]
    return int(first >> _CUTS) - count(first & (ALL_CARDS ^ on_first)) - count(second & ~on_second)


@inner
def _order_cost(entry: Entry, index: int, on_first: CardSet, on_second: CardSet) -> int:
    first, second = entry.order_first[index], entry.order_second[index]
    return int(first >> _CUTS) + count(first & on_first | second & on_second)
