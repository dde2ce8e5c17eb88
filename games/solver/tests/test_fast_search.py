import random
from dataclasses import replace
from itertools import count

import pytest

from games.rules.deals import CLASSIC, VARIANTS, Variant, numbered_deck, shuffled_deck
from games.rules.position import Position
from games.solver import fast, limits
from games.solver.tests.endgames import SEEDS, drawn, endgame, fewest_moves, wander

UNWINNABLE = Position.dealt(numbered_deck(11982), CLASSIC)


def finishes(position, moves):
    for move in moves:
        position = position.play(move)
    return position.cards_home == 52


def test_classic_deals_are_won_with_every_move_written():
    for deal in range(1, 51):
        start = Position.dealt(numbered_deck(deal), CLASSIC)
        outcome = fast.search(start)
        assert outcome.verdict == "won"
        assert finishes(start, outcome.moves)


def test_games_in_progress_in_every_variant():
    source, verdicts = random.Random(3), []
    for variant in VARIANTS:
        start = Position.dealt(shuffled_deck(source), variant)
        *_, (position, _) = wander(start, source, 6)
        outcome = fast.search(position, max_positions=30_000)
        assert finishes(position, outcome.moves) == (outcome.verdict == "won")
        verdicts.append(outcome.verdict)
    assert verdicts.count("won") > 25
    assert verdicts.count("lost") > 10


def test_verdicts_on_small_positions_are_those_of_breadth_first_search():
    for position in map(endgame, SEEDS):
        expected = "lost" if fewest_moves(position) is None else "won"
        assert fast.search(position).verdict == expected


def test_moves_use_the_real_names_of_columns_and_cells():
    position = drawn(*[""] * 9, "KS", cells=". . . . . . . . . QS")
    assert list(map(str, fast.search(position).moves)) == ["mh", "0h"]


def test_a_finished_game_is_won_with_no_moves():
    outcome = fast.search(drawn("", "", "", ""))
    assert (outcome.verdict, outcome.moves) == ("won", ())


def test_the_famous_impossible_deal_is_lost_with_four_cells_and_won_with_five():
    assert fast.search(UNWINNABLE).verdict == "lost"
    assert fast.search(replace(UNWINNABLE, cells=(None,) * 5)).verdict == "won"


def test_verdicts_agree_with_the_reference_cell_counts(corpus):
    lines = (corpus / "min-cells.txt").read_text().splitlines()
    for deal, fewest in (map(int, line.split()) for line in lines[::500]):
        for cells, verdict in ((fewest - 1, "lost"), (max(fewest, 1), "won")):
            if cells >= 1:
                start = Position.dealt(numbered_deck(deal), Variant(8, cells))
                assert fast.search(start).verdict == verdict


@pytest.mark.parametrize("budget", [1, 2, 1_000, 50_000])
def test_running_out_of_room_is_not_a_loss(budget):
    outcome = fast.search(UNWINNABLE, max_positions=budget)
    assert (outcome.verdict, outcome.moves, outcome.positions) == ("unknown", (), budget)


def test_the_search_stops_at_the_first_look_at_the_clock_after_its_time(monkeypatch):
    clock = count()
    monkeypatch.setattr(limits, "monotonic", lambda: next(clock))
    monkeypatch.setattr(fast, "EXPANSIONS_PER_SLICE", 10)
    assert fast.search(UNWINNABLE, seconds=3).verdict == "unknown"
    assert next(clock) == 4


@pytest.mark.parametrize(
    "change",
    [
        {"cells": (0, None)},
        {"cells": ()},
        {"cells": (None,) * 11},
        {"cells": (99,)},
        {"home": (1, 0, 0, 0)},
        {"home": (-1, 0, 0, 0)},
        {"home": (0, 0, 0)},
        {"columns": UNWINNABLE.columns[1:]},
    ],
)
def test_an_impossible_position_is_refused(change):
    with pytest.raises(ValueError, match=r"52 cards|1 to 10 free cells"):
        fast.search(replace(UNWINNABLE, **change))
