"""The fewest moves that win a position with the cells that it has, with proof."""

import math

from games.rules.cards import DECK
from games.rules.position import Position
from games.rules.replay import Win, replay
from games.solver import astar
from games.solver.children import BYTES_PER_POSITION, new_graph
from games.solver.layout import layout_of
from games.solver.limits import Limits
from games.solver.lines import winning_line
from games.solver.memo import BYTES_PER_ENTRY, ENTRIES, new_memo
from games.solver.results import Shortest
from games.solver.store import EXHAUSTED, PAUSED, WON, bytes_in_use

BATCHES_PER_SLICE = 200


class ShortestSearch:
    """An A* search that can be left and taken up again."""

    def __init__(self, position: Position, limits: Limits) -> None:
        self.position, self.layout = position, layout_of(position)
        entries = min(ENTRIES, limits.memory // 2 // BYTES_PER_ENTRY)
        self.memo_bytes = entries * BYTES_PER_ENTRY
        capacity = limits.capacity(BYTES_PER_POSITION, less=self.memo_bytes)
        self.graph = new_graph(capacity, new_memo(entries))
        self.state = astar.new_state()
        self.status = PAUSED

    @property
    def positions(self) -> int:
        return int(self.graph.store.counters["stored"])

    @property
    def bytes_in_use(self) -> int:
        return bytes_in_use(self.graph.store, BYTES_PER_POSITION) + self.memo_bytes

    @property
    def moves_at_least(self) -> int:
        return len(DECK) + int(self.state["f_cost"])

    def run(self, limits: Limits, moves_known: float = math.inf) -> None:
        """Store about `limits.positions` more, or stop on reaching the moves of a known win."""
        enough = self.positions + limits.positions
        while self.status == PAUSED and self.moves_at_least < moves_known:
            if self.positions >= enough or limits.is_spent:
                return
            self.status = astar.advance(self.layout, self.graph, self.state, BATCHES_PER_SLICE)
            limits.checkpoint(self.bytes_in_use)

    def result(self) -> Shortest:
        win = self._win() if self.status == WON else None
        return Shortest(win, self.status == EXHAUSTED, self.moves_at_least, self.positions)

    def _win(self) -> Win:
        win = replay(self.position, winning_line(self.position, self.layout, self.graph.store))
        if win.moves != self.moves_at_least:
            counted = self.moves_at_least
            raise RuntimeError(f"The solver counted {counted} moves, and the rules {win.moves}.")
        return win


def shortest(position: Position, limits: Limits) -> Shortest:
    search = ShortestSearch(position, limits)
    search.run(limits)
    return search.result()
