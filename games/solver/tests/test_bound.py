import random
from itertools import count, pairwise

import numpy as np
import pytest

from games.rules.cards import builds_on
from games.rules.deals import VARIANTS, Variant, numbered_deck, shuffled_deck
from games.rules.moves import HOME
from games.rules.position import Position
from games.solver import Limits
from games.solver.layout import layout_of
from games.solver.memo import new_memo
from games.solver.shortest import ShortestSearch
from games.solver.tests import probes
from games.solver.tests.endgames import SEEDS, drawn, endgame, every_distance, wander
from games.solver.tests.probes import board_of


def bound_from(start, **options):
    layout, memo = layout_of(start), new_memo(**options)
    return lambda position: probes.lower_bound(layout, memo, board_of(position))


def fewest_cuts(position):
    """Breadth first, trying every cut. A cut lifts a run off its pile and makes it a new one."""
    piles = [*position.columns, *((card,) for card in position.cells if card is not None)]
    level = {drained(piles)}
    for cuts in count():
        if frozenset() in level:
            return cuts
        level = {
            drained([*piles - {pile}, pile[:at], pile[at:]])
            for piles in level
            for pile in piles
            for at in range(1, len(pile))
            if all(builds_on(card, below) for below, card in pairwise(pile[at:]))
        }


def drained(piles):
    left = {card for pile in piles for card in pile}
    rest = [pile[:-1] if pile[-1] - 4 not in left else pile for pile in piles if pile]
    return frozenset(rest) if rest == piles else drained(rest)


def cuts_in_the_best_order(layout, board):
    """Every order of sending the cards home, as the shortest path through the 14**4 foundations.

    A card costs 1 if it goes home after its parent or, if it is a break, after any card under it.
    """
    heights = np.indices((14,) * 4).reshape(4, -1)
    price = np.zeros((4, 14**4), int)
    for card in range(52):
        below = int(layout["under"][card]) * (board.breaks >> card & 1)
        below |= (board.on_first >> card & 1) << (card ^ 1) + 4
        below |= (board.on_second >> card & 1) << (card ^ 2) + 4
        for other in (other for other in range(52) if below >> other & 1):
            price[card % 4] |= (heights[card % 4] == card // 4) & (heights[other % 4] > other // 4)
    cost, cards_home = np.full(14**4, 99), heights.sum(axis=0)
    cost[0] = 0
    for total in range(52):
        level = np.flatnonzero(cards_home == total)
        for suit in range(4):
            here = level[heights[suit, level] < 13]
            there = here + 14 ** (3 - suit)
            cost[there] = np.minimum(cost[there], cost[here] + price[suit, here])
    return cost[-1]


@pytest.mark.parametrize("seed", range(5, 9))
def test_the_bound_never_overestimates(seed):
    start = endgame(seed, size=9)
    bound, distances = bound_from(start), every_distance(start)
    assert distances
    for position, distance in distances.items():
        assert min(distance, 1) <= bound(position) <= distance


def test_no_move_lowers_the_bound_by_more_than_it_costs():
    """With a bound of 0 at the win, this is what makes it admissible in games of any size."""
    source = random.Random(2)
    for variant in VARIANTS:
        start = Position.dealt(shuffled_deck(source), variant)
        bound = bound_from(start, entries=4096)
        for position, move in wander(start, source, 20):
            change = bound(position.play(move)) - bound(position)
            assert change == 0 if move.target == HOME else abs(change) <= 1


@pytest.mark.parametrize("entries", [1, 4096])
def test_the_bound_is_the_fewest_cuts_however_little_the_memo_holds(entries):
    for seed in SEEDS:
        start = endgame(seed, size=14)
        bound = bound_from(start, entries=entries)
        for position, _ in wander(start, random.Random(seed), 4):
            assert bound(position) == fewest_cuts(position)


def test_a_run_is_charged_once():
    position = drawn("TH KH QS JH", "KS QH", "", "")
    assert bound_from(position)(position) == 1


@pytest.mark.parametrize(("deal", "variant"), [(70, Variant(8, 2)), (5, Variant(5, 8))])
def test_a_long_search_gives_its_positions_the_cuts_of_the_best_order(deal, variant):
    """By then the memo is crowded, and most bounds have come from it and from a parent's."""
    limits = Limits(positions=200_000)
    search = ShortestSearch(Position.dealt(numbered_deck(deal), variant), limits)
    search.run(limits)
    assert search.positions == 200_000
    for node in range(1, search.positions, 2_500):
        board = probes.unpacked(search.layout, search.graph.store.nodes.item(node)[:3])
        assert search.graph.bounds[node] == cuts_in_the_best_order(search.layout, board)


def test_every_move_is_made_at_the_f_cost_of_its_own_bound_and_at_no_other():
    source, seen = random.Random(4), set()
    for variant in VARIANTS[::3]:
        start = Position.dealt(shuffled_deck(source), variant)
        layout, memo, bound = layout_of(start), new_memo(), bound_from(start)
        for position, _ in wander(start, source, 10):
            board, expected = board_of(position), {0: set(), 1: set(), 2: set()}
            for after in (position.play(m) for m in position.legal_moves() if m.target != HOME):
                if board_of(after) != board:
                    child = probes.autoplayed(layout, board_of(after)), bound(after)
                    expected[1 + bound(after) - bound(position)].add(child)
            for rise, children in expected.items():
                assert probes.children_by_rise(layout, memo, board, rise) == children
                seen |= {rise} if children else set()
    assert seen == {0, 1, 2}
