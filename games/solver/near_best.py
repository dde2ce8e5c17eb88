"""A short win from any position, which gets shorter for as long as the search is given.

Ever wider beams look for a shorter line. Between them, an A* search raises the floor, and if the
two meet the line is proved to be the best.
"""

import random
from dataclasses import replace
from itertools import count

from games.rules.cards import DECK
from games.rules.deals import CLASSIC, numbered_deck
from games.rules.position import Position
from games.rules.replay import Win, replay
from games.solver import beam, fast
from games.solver.children import new_graph
from games.solver.heuristic import Weights
from games.solver.limits import Limits
from games.solver.lines import winning_line
from games.solver.results import Shortest
from games.solver.shortest import BATCHES_PER_SLICE, ShortestSearch
from games.solver.store import FULL, PAUSED, WON, bytes_in_use

# Tuned by hill climbing, on deals 3,001 to 3,200.
WEIGHTS = Weights(32, 2, 15, 2, 1, 0, 6, 1, 48, 41, 10)
FIRST_LOOK = 20_000  # Positions for the fast search, before the first beam.
FIRST_WIDTH = 50
WIDENING = 3
MOST_MOVES = 250  # That don't go home, for a beam with no win to beat.
PROOF_SHARE = 0.6  # Of the memory.


def search(
    position: Position, limits: Limits, *, known: Win | None = None, proves: bool = True
) -> Shortest:
    """`known` is a win to beat. With `proves` off, all the effort goes into finding short wins."""
    proof = ShortestSearch(position, replace(limits, memory=int(limits.memory * PROOF_SHARE)))
    beams = _Beams(proof, known, int(limits.memory * (1 - PROOF_SHARE)))

    def left(most: float) -> Limits:
        rest = limits.after(beams.positions + proof.positions)
        return replace(rest, positions=min(rest.positions, most))

    for attempt in count():
        before = beams.positions
        if beams.best is None and beams.is_lost(left(max(FIRST_LOOK, before // 2))):
            return Shortest(None, True, len(DECK), beams.positions + proof.positions)
        beams.run(left(limits.positions), attempt)
        # The proof keeps pace with the beams. Its first slice gives the bound at the start.
        share = beams.positions - before if proves else not proof.positions
        proof.run(left(share), beams.best.moves if beams.best else DECK.stop + MOST_MOVES)
        found = proof.result()
        found = replace(found, win=found.win or beams.best)
        if found.proven or found.impossible or left(1).is_spent:
            break
    return replace(found, positions=beams.positions + proof.positions)


def warm_up() -> None:
    """Load or compile every search now, so that no later call has to."""
    fast.warm_up()
    search(Position.dealt(numbered_deck(1), CLASSIC), Limits(positions=2 * FIRST_LOOK))


class _Beams:
    """The searches for a win, and the best that they have found."""

    def __init__(self, proof: ShortestSearch, known: Win | None, memory: int) -> None:
        self.position, self.layout, self.memo = proof.position, proof.layout, proof.graph.memo
        self.proof, self.best, self.memory = proof, known, memory
        self.positions = 0
        self.width, self.can_widen = FIRST_WIDTH, True

    def is_lost(self, limits: Limits) -> bool:
        """The fast search wins some positions that no beam does, and refutes quickest."""
        outcome = fast.search_within(self.position, replace(limits, memory=self.memory))
        self.positions += outcome.positions
        if outcome.verdict == "won":
            self.best = replay(self.position, outcome.moves)
        return outcome.verdict == "lost"

    def run(self, limits: Limits, attempt: int) -> None:
        """One beam. Once the memory allows none wider, each has slightly different weights."""
        if limits.is_spent:
            return
        capacity = replace(limits, memory=self.memory).capacity(beam.BYTES_PER_POSITION)
        graph = new_graph(capacity, self.memo)
        to_beat = self.best.moves - len(DECK) if self.best else MOST_MOVES
        state = beam.new_beam(graph, self.width, to_beat - 1)
        weights = WEIGHTS if self.can_widen else _varied(WEIGHTS, attempt)
        status = PAUSED
        while status == PAUSED and not limits.is_spent:
            status = beam.advance(self.layout, graph, state, weights, BATCHES_PER_SLICE)
            held = bytes_in_use(graph.store, beam.BYTES_PER_POSITION)
            limits.checkpoint(held + self.proof.bytes_in_use)
        self.positions += int(graph.store.counters["stored"])
        if status == WON:
            self.best = replay(self.position, winning_line(self.position, self.layout, graph.store))
        if status == FULL:
            self.width, self.can_widen = max(self.width // 2, 1), False
        elif self.can_widen:
            self.width = min(self.width * WIDENING, capacity)


def _varied(weights: Weights, seed: int) -> Weights:
    source = random.Random(seed)
    return Weights(*(max(weight + source.randint(-2, 2), 0) for weight in weights))
