import csv
import subprocess
import sys

import pytest

from games import rules
from games.rules.deals import CLASSIC, Variant, numbered_deck
from games.rules.position import Position
from games.solver import Bounds, Limits, par
from games.solver.children import BYTES_PER_POSITION
from games.solver.limits import MB
from games.solver.par import prove
from games.solver.shortest import shortest
from games.solver.tests.endgames import SEEDS, drawn, endgame, fewest_moves

ROOM = Limits(positions=1_000_000)


def test_small_positions_take_as_many_moves_as_breadth_first_search_finds():
    answers = set()
    for seed in SEEDS:
        position = endgame(seed)
        found, expected = shortest(position, ROOM), fewest_moves(position)
        assert (found.win and found.win.moves - 52) == expected
        assert found.impossible == (expected is None)
        answers.add(expected)
    assert answers >= {None, 2, 3, 4, 5}


def test_a_won_position_takes_no_moves():
    assert shortest(drawn("KS QH", "KH", "", ""), Limits(positions=1)).win.moves == 52


@pytest.mark.parametrize(("deal", "score"), [(2, (1, 84)), (3, (2, 74)), (21, (3, 81))])
def test_par_is_proved_with_a_solution_that_scores_it(deal, score):
    result = prove(deal)
    assert result.proven
    assert result.bounds == Bounds(*score)
    assert rules.score(deal, result.win.solution).score == result.win.score == score


@pytest.mark.parametrize(("deal", "moves"), [(73, 75), (240, 68), (346, 67), (408, 71), (412, 74)])
def test_four_cell_wins_that_a_bound_by_the_card_would_miss(deal, moves):
    assert shortest(Position.dealt(numbered_deck(deal), CLASSIC), ROOM).win.moves == moves


def test_the_cheaper_reference_pars(corpus):
    with (corpus / "par.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["status"] == "proven"]
    for row in sorted(rows, key=lambda row: int(row["positions"]))[:25]:
        result = prove(int(row["deal"]))
        assert result.proven
        assert result.win.score == (int(row["cells"]), int(row["moves"]))


def test_the_reference_cell_counts(corpus):
    lines = (corpus / "min-cells.txt").read_text().splitlines()
    proved = 0
    for deal, cells in (map(int, line.split()) for line in lines[500::2000]):
        result, fewest = prove(deal, Limits(positions=30_000)), max(cells, 1)
        assert result.bounds.cells_at_least <= fewest
        assert not result.win or result.win.cells >= fewest
        assert not result.proven or result.win.cells == fewest
        proved += result.proven
    assert proved >= 3


@pytest.mark.parametrize("budget", [1, 2, 30, 1_000, 20_000])
def test_a_search_that_runs_out_claims_only_what_is_true(budget):
    result = prove(1, Limits(positions=budget))
    assert not result.proven
    assert not result.unwinnable
    assert result.positions <= budget
    assert result.bounds <= Bounds(3, 85)


def test_an_unproven_deal_keeps_its_bounds_and_a_real_win():
    result = prove(1, Limits(positions=100_000))
    assert not result.proven
    assert Bounds(3, 70) < result.bounds <= Bounds(3, 85)
    assert rules.score(1, result.win.solution).score == result.win.score >= (3, 85)


def test_positions_are_counted_over_every_cell_count():
    starts = [Position.dealt(numbered_deck(21), Variant(8, cells)) for cells in (1, 2, 3)]
    counts = [shortest(start, ROOM).positions for start in starts]
    assert prove(21).positions == sum(counts)
    assert prove(21, known=Bounds(3, 70)).positions == counts[-1] < sum(counts)


def test_a_proof_that_is_out_of_time_stops_and_still_offers_a_win(monkeypatch):
    monkeypatch.setattr(par, "MAX_FALLBACK_POSITIONS", 100_000)
    result = prove(2, Limits.of(seconds=0))
    assert (result.proven, result.bounds) == (False, Bounds())
    assert rules.score(2, result.win.solution).score >= (1, 84)


def test_a_win_that_meets_the_bounds_of_an_unfinished_proof_is_par():
    result = prove(3, Limits(positions=400_000, deadline=0), Bounds(2, 74))
    assert (result.proven, result.win.score) == (True, (2, 74))


def test_known_bounds_are_never_lost():
    assert prove(1, Limits(positions=10), known=Bounds(3, 84)).bounds == Bounds(3, 84)


def test_known_bounds_that_a_win_refutes_are_an_error():
    with pytest.raises(ValueError, match="has a win that is better"):
        prove(2, known=Bounds(1, 85))


def test_a_deal_that_no_allowed_count_wins_is_unwinnable(monkeypatch):
    monkeypatch.setattr(par, "MAX_CELLS", 2)
    result = prove(21)
    assert (result.unwinnable, result.proven, result.win) == (True, False, None)
    assert result.bounds == Bounds(3)


def test_the_memory_limit_stops_a_search(monkeypatch):
    monkeypatch.setattr(par, "MAX_FALLBACK_POSITIONS", 0)
    held = []
    result = prove(1, Limits(memory=2 * MB, checkpoint=held.append), Bounds(3))
    assert not result.proven
    assert result.positions == pytest.approx(MB / BYTES_PER_POSITION, rel=0.01)
    assert 0.99 * 2 * MB < max(held) <= 2 * MB


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: prove(0), "numbered 1 to"),
        (lambda: Limits.of(memory_mb=100), "at least .* MB"),
        (lambda: Limits.of(positions=0), "at least one position"),
        (lambda: prove(1, known=Bounds(0)), "at least one cell"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_package_and_its_results_load_without_numba():
    code = "import sys, games.solver; assert not {'numba', 'numpy', 'django'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
