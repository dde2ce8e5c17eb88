"""Any win from any position, quickly."""

from collections.abc import Iterator

from games.rules.deals import Variant, numbered_deck
from games.rules.position import Position
from games.solver.best_first import BYTES_PER_POSITION, advance, lowest_never_home, new_queue
from games.solver.heuristic import Weights
from games.solver.layout import layout_of
from games.solver.limits import Limits
from games.solver.lines import winning_line
from games.solver.results import Outcome
from games.solver.store import EXHAUSTED, PAUSED, WON, bytes_in_use, new_store

DEFAULT_MAX_POSITIONS = 2_000_000
EXPANSIONS_PER_SLICE = 5_000

# A deal that is hard for one set of weights is often easy for another, so each gets a short try,
# with so many positions. They were tuned by hill climbing, on deals from 50,000.
SHORT_ATTEMPTS = (
    (Weights(9, 6, 12, 6, 5, 1, 5, 3, 17, 16, 0), 4_000),
    (Weights(4, 4, 2, 4, 3, 3, 2, 0, 10, 9, 1), 30_000),
    (Weights(2, 8, 4, 8, 9, 2, 2, 2, 12, 16, 7), 60_000),
)
LAST_WEIGHTS = Weights(4, 7, 4, 4, 4, 1, 3, 3, 13, 11, 6)


def search(
    position: Position, *, max_positions: int = DEFAULT_MAX_POSITIONS, seconds: float | None = None
) -> Outcome:
    """Look for a win until `max_positions` have been stored or `seconds` have passed.

    "lost" means that every position within reach has been seen. The first call in a process
    loads or compiles the search, which can't be interrupted: see `warm_up`.
    """
    return search_within(position, Limits.of(positions=max_positions, seconds=seconds))


def search_within(position: Position, limits: Limits) -> Outcome:
    layout, stored = layout_of(position), 0
    for weights, capacity in _attempts(limits.capacity(BYTES_PER_POSITION)):
        store = new_store(capacity)
        queue = new_queue(store)
        while (status := advance(layout, store, queue, weights, EXPANSIONS_PER_SLICE)) == PAUSED:
            limits.checkpoint(bytes_in_use(store, BYTES_PER_POSITION))
            if limits.is_spent:
                return Outcome("unknown", positions=stored + int(store.counters["stored"]))
        stored += int(store.counters["stored"])
        if status == WON:
            return Outcome("won", winning_line(position, layout, store), stored)
        if status == EXHAUSTED:
            card = lowest_never_home(layout, store)
            return Outcome("lost", positions=stored, never_home=None if card < 0 else card)
    return Outcome("unknown", positions=stored)


def warm_up() -> None:
    """Load or compile the search now, so that no later call has to."""
    for cells in (1, 4):  # A loss, and a win.
        search(Position.dealt(numbered_deck(1), Variant(cells=cells)))


def _attempts(budget: int) -> Iterator[tuple[Weights, int]]:
    """The last attempt gets at least half the budget."""
    left = budget
    for weights, allowance in SHORT_ATTEMPTS:
        if left - allowance >= budget / 2:
            left -= allowance
            yield weights, allowance
    yield LAST_WEIGHTS, left
