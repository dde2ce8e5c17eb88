import random

import pytest

from games.rules.deals import CLASSIC, VARIANTS, Variant, numbered_deck, shuffled_deck
from games.rules.position import Position
from games.rules.replay import replay
from games.solver import Limits, fast, near_best
from games.solver.limits import MB
from games.solver.tests.endgames import SEEDS, endgame, fewest_moves, wander


def dealt(deal, variant=CLASSIC):
    return Position.dealt(numbered_deck(deal), variant)


def test_small_positions_are_proved_to_take_what_breadth_first_search_finds():
    for position in map(endgame, SEEDS):
        found = near_best.search(position, Limits(positions=10**6))
        expected = fewest_moves(position)
        assert (found.win and found.win.moves - 52) == expected
        assert (found.proven, found.impossible) == (expected is not None, expected is None)


def test_games_in_progress_in_every_variant_get_lines_that_score_what_is_claimed():
    source, shortened = random.Random(3), 0
    for variant in VARIANTS:
        *_, (position, _) = wander(Position.dealt(shuffled_deck(source), variant), source, 6)
        found = near_best.search(position, Limits(positions=60_000))
        any_win = fast.search(position, max_positions=near_best.FIRST_LOOK)
        if any_win.verdict == "won":
            first = replay(position, any_win.moves)
            assert found.moves_at_least <= found.win.moves <= first.moves
            assert replay(position, found.win.line).score == found.win.score
            shortened += found.win.moves < first.moves
        elif any_win.verdict == "lost":
            assert found.impossible
    assert shortened > 20


def test_more_effort_narrows_the_range_from_both_ends_until_the_line_is_proved():
    start = dealt(1, Variant(8, 3))
    found = [near_best.search(start, Limits(positions=10**power)) for power in (4, 5, 7)]
    assert found[0].moves_at_least < found[1].moves_at_least <= 85
    assert found[0].win.moves > found[1].win.moves >= 85
    assert [each.proven for each in found] == [False, False, True]
    assert found[2].win.moves == 85


@pytest.mark.parametrize(("deal", "best"), [(73, 75), (240, 68), (346, 67), (408, 71), (412, 74)])
def test_beams_alone_come_close_to_the_best(deal, best):
    found = near_best.search(dealt(deal), Limits(positions=300_000), proves=False)
    assert found.moves_at_least <= best <= found.win.moves <= best + 1


def test_a_known_win_is_kept_unless_it_is_beaten():
    start = dealt(1)
    known = near_best.search(start, Limits(positions=300_000)).win
    assert near_best.search(start, Limits(positions=100), known=known).win == known


def test_with_its_memory_full_it_goes_on_until_its_budget_is_spent():
    start = dealt(1, Variant(8, 3))
    brief, long = (near_best.search(start, Limits(positions=n, memory=MB)) for n in (9000, 400_000))
    assert not long.proven
    assert long.positions >= 400_000
    assert long.win.moves < brief.win.moves


def test_out_of_time_it_claims_nothing():
    found = near_best.search(dealt(11982), Limits.of(seconds=0))
    assert (found.win, found.impossible, found.proven) == (None, False, False)
