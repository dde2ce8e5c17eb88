import random

import pytest

from games.rules.deals import VARIANTS, shuffled_deck
from games.rules.position import Position
from games.solver.cardsets import ALL_CARDS
from games.solver.layout import layout_of
from games.solver.store import NONE, new_store
from games.solver.tests import probes
from games.solver.tests.endgames import drawn, endgame, every_distance, unordered, wander
from games.solver.tests.probes import board_of


def games():
    source = random.Random(1)
    starts = [Position.dealt(shuffled_deck(source), variant) for variant in VARIANTS]
    for start in starts + [endgame(seed, size=16) for seed in range(30)]:
        yield layout_of(start), [position for position, _ in wander(start, source, 15)]


def test_the_compiled_moves_are_those_of_the_rules():
    for layout, positions in games():
        for position in positions:
            expected = {board_of(position.play(move)) for move in position.legal_moves()}
            assert probes.next_boards(layout, position) == expected - {board_of(position)}


@pytest.mark.parametrize("cells", [".", "KD", ". .", ". . ."])
@pytest.mark.parametrize("empty_columns", range(4))
def test_long_runs_keep_to_the_limit(cells, empty_columns):
    spare = "KD " * ("KD" not in cells)
    position = drawn(
        "6C QH JS TH 9S 8H 7S 6H 5S",
        "KS",
        spare + "7C 8C 9C TC JC KC QD KH QS",
        "6S 8S TS 7H 9H JH QC",
        *[""] * empty_columns,
        cells=cells,
    )
    expected = {board_of(position.play(move)) for move in position.legal_moves()}
    assert probes.next_boards(layout_of(position), position) == expected - {board_of(position)}


def test_a_key_loses_nothing_but_the_order_of_columns_and_cells():
    for layout, positions in games():
        boards = {board_of(position) for position in positions}
        assert len(boards) == len(set(map(unordered, positions)))
        assert all(probes.repacked(layout, board) == board for board in boards)


@pytest.mark.parametrize("number_bits", [None, 2**32 - 1], ids=["as it is", "no hash in a slot"])
def test_keys_are_told_apart_by_every_bit_however_crowded_the_store(number_bits):
    keys = [
        tuple(base >> 24 * (word == 2) ^ (1 << bit) * (word == changed) for word in range(3))
        for base in range(0, ALL_CARDS, ALL_CARDS // 37)
        for changed, bits in enumerate((63, 63, 28))
        for bit in range(bits)
    ]
    keys = list(dict.fromkeys(keys))
    store = new_store(len(keys))
    store.counters["number_bits"] = number_bits or store.counters["number_bits"]
    assert [probes.stored_as(store, key) for key in keys] == list(range(1, len(keys) + 1))
    assert {probes.stored_as(store, key) for key in keys} == {NONE}


def test_safe_autoplay_never_lengthens_or_loses_a_game():
    changed = 0
    for seed in range(4):
        start = endgame(seed, size=9)
        layout = layout_of(start)
        distances = {board_of(position): far for position, far in every_distance(start).items()}
        for board, distance in distances.items():
            after = probes.autoplayed(layout, board)
            changed += after != board
            assert distances[after] == distance
    assert changed > 100


@pytest.mark.parametrize(
    ("others", "goes"),
    [
        ("KC QC KS QS KD QD JD TD", True),  # Both black jacks are home.
        ("KC QC JC KS QS JS KD QD JD TD", True),  # A black jack, and a ten on it, could follow.
        ("KC QC JC KS QS JS KD QD JD TD 9D", False),  # The ten of diamonds couldn't.
        ("KC QC JC TC KS QS KD", False),  # The jack of clubs couldn't.
    ],
)
def test_a_queen_goes_home_automatically_only_when_nothing_can_need_her(others, goes):
    position = drawn("QH", " ".join(reversed(others.split())) + " KH", "", "")
    board = board_of(position)
    assert (probes.autoplayed(layout_of(position), board) != board) == goes
