"""The positions that a search has seen, numbered in the order in which they were stored.

A hash only chooses where to look: two positions are the same when their whole keys are. Memory
is reserved at once but touched only as it fills, so a small search is cheap under any limit.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.board import Key
from games.solver.cardsets import hash_sets, slot_of
from games.solver.compiling import inner, outlined, prefetch

NONE = 0  # Nodes are numbered from 1, so that fresh memory is an empty store.
MAX_CAPACITY = 1 << 30

# What a slice of a search ends with.
PAUSED, WON, EXHAUSTED, FULL = range(4)

NODE = np.dtype([("one", np.int64), ("two", np.int64), ("three", np.int32), ("parent", np.int32)])
COUNTERS = np.dtype(
    [
        ("stored", np.int64),
        ("slots", np.int64),  # How much of the index is in use.
        ("number_bits", np.int64),  # The bits of a slot that hold a node's number.
    ]
)
_FIRST_SLOTS = 1 << 12
_GROWTH = 4
_SLOT_BITS = 0xFFFFFFFF
_SLOT_BYTES = 4
_SLOTS_WHEN_FULL = 1.25  # For each node.

BYTES_PER_NODE = NODE.itemsize + round(_SLOTS_WHEN_FULL * _SLOT_BYTES)


class Store(NamedTuple):
    nodes: NDArray[Any]
    # Open addressing. A slot's spare bits hold some of the hash, to save looking at most nodes.
    lookup: NDArray[np.uint32]
    counters: Any


def new_store(capacity: int) -> Store:
    capacity = min(capacity, MAX_CAPACITY)
    lookup = np.zeros(int(capacity * _SLOTS_WHEN_FULL) + 1, np.uint32)
    first = 0, min(_FIRST_SLOTS, len(lookup)), (1 << capacity.bit_length()) - 1
    return Store(np.empty(capacity + 1, NODE), lookup, np.array([first], COUNTERS)[0])


def bytes_in_use(store: Store, bytes_per_position: int) -> int:
    """For a search that keeps so much for each position, once the store is full."""
    stored, slots, _ = store.counters.item()
    return int(stored * (bytes_per_position - BYTES_PER_NODE + NODE.itemsize) + slots * _SLOT_BYTES)


@inner
def key_of(store: Store, node: int) -> Key:
    stored = store.nodes[node]
    return stored.one, stored.two, stored.three + 0


@inner
def is_full(store: Store) -> bool:
    return bool(store.counters.stored + 1 == len(store.nodes))


@inner
def expect(store: Store, key: Key) -> None:
    """Start fetching the memory that `add` will look at for this key."""
    slot = slot_of(hash_sets(key[0], key[1], key[2]), store.counters.slots)
    prefetch(np.int64(store.lookup.ctypes.data) + slot * _SLOT_BYTES)  # type: ignore[arg-type]


@inner
def clear(store: Store) -> None:
    store.counters.stored = 0
    for slot in range(store.counters.slots):
        store.lookup[slot] = NONE


@inner
def contains(store: Store, key: Key) -> bool:
    return bool(store.lookup[_find(store, key)[0]] != NONE)


@inner
def add(store: Store, key: Key, parent: int) -> int:
    """The number of the new node, or `NONE` if the position was there. There must be room."""
    counters = store.counters
    slot, check = _find(store, key)
    if store.lookup[slot] != NONE:
        return NONE
    counters.stored += 1
    node = store.nodes[counters.stored]
    node.one, node.two, node.three = key
    node.parent = parent
    store.lookup[slot] = check | counters.stored
    if counters.stored * 2 > counters.slots and counters.slots < len(store.lookup):
        _grow(store)
    return int(counters.stored)


@inner
def _find(store: Store, key: Key) -> tuple[int, int]:
    """As `_first_slot`, for the slot that holds the key or the empty one where it belongs."""
    counters = store.counters
    slot, check = _first_slot(store, key)
    while store.lookup[slot]:
        held = store.lookup[slot]
        if held & ~counters.number_bits == check:
            seen = store.nodes[held & counters.number_bits]
            if seen.one == key[0] and seen.two == key[1] and seen.three == key[2]:
                break
        slot = slot + 1 if slot + 1 < counters.slots else 0
    return slot, check


@inner
def _first_slot(store: Store, key: Key) -> tuple[int, int]:
    """Where to start looking for a key, and what its slot's spare bits hold."""
    hashed = hash_sets(key[0], key[1], key[2])
    return slot_of(hashed, store.counters.slots), hashed & _SLOT_BITS & ~store.counters.number_bits


@outlined
def _grow(store: Store) -> None:
    for slot in range(store.counters.slots):
        store.lookup[slot] = NONE
    store.counters.slots = slots = min(store.counters.slots * _GROWTH, len(store.lookup))
    for node in range(1, store.counters.stored + 1):
        expect(store, key_of(store, min(node + 16, store.counters.stored)))
        slot, check = _first_slot(store, key_of(store, node))
        while store.lookup[slot]:
            slot = slot + 1 if slot + 1 < slots else 0
        store.lookup[slot] = check | node
