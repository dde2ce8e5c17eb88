"""What a review claims, against the rules and against exhaustive search."""

import json
import random
from dataclasses import asdict
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.lines.positions import as_turns
from games.rules import cards
from games.rules.deals import CLASSIC, numbered_deck
from games.rules.moves import HOME, read_move, read_moves, write_moves
from games.rules.position import Position
from games.rules.replay import replay
from games.rules.turns import flatten, judge
from games.solver import Outcome, casual
from games.solver.tests.endgames import drawn, endgame, fewest_moves, wander
from sectors.tests.wins import AT_PAR
from streaks.tests.helpers import EASY_DEAL, solution
from study import wording
from study.reviewing import Reviewer
from study.rules import facts
from study.rules.findings import Findings, ReviewedLine
from study.tests.helpers import lost_game, written


def reviewed(start, moves):
    turns = judge(start, as_turns(start, moves)).turns
    return Reviewer(ReviewedLine(start, turns, Findings())).finish()


def dealt(deal):
    return Position.dealt(numbered_deck(deal), CLASSIC)


def test_every_verdict_and_finish_on_small_positions_is_that_of_breadth_first_search(monkeypatch):
    monkeypatch.setattr(Reviewer, "_find_fewest_cells", lambda _: None)  # These aren't deals.
    lost = costly = 0
    for seed in range(40):
        start = endgame(seed, size=10)
        moves = [move for _, move in wander(start, random.Random(seed), 6)]
        if start.is_won() or not moves:
            continue
        line = reviewed(start, moves)
        truth = [fewest_moves(position) for position in line.positions]
        for at, fewest in enumerate(truth):
            assert line.findings.verdict(at) == ("lost" if fewest is None else "won")
            if fewest is not None:
                assert (line.findings.best[at], line.findings.is_proved(at)) == (fewest, True)
        for made in line.mistakes:
            before, after = truth[made.at : made.at + 2]
            spent = line.turns[made.at][0].target != HOME
            assert made.cost == (None if after is None else after + spent - before)
            assert made.is_proved
        assert bool(line.losing_move) == (truth[0] is not None and truth[-1] is None)
        lost, costly = lost + bool(line.losing_move), costly + len(line.costly_moves)
    assert lost >= 3
    assert costly >= 20


@pytest.mark.parametrize("deal", [50_001, 50_002, 50_004])
def test_every_better_line_replays_to_the_score_that_it_claims(deal):
    start = dealt(deal)
    line = reviewed(start, casual.game(start, 0, 60))
    assert line.costly_moves
    for made in line.mistakes:
        whole = flatten(line.turns[: made.at]) + made.better
        assert replay(start, whole).moves == made.finish == line.finish(made.at)
        assert made.cost is None or line.finish(made.at + 1) == made.finish + made.cost
    finishes = [line.finish(at) for at in range(line.findings.last_won + 1)]
    assert finishes == sorted(finishes)
    assert all(map(int.__le__, line.findings.least, line.findings.best))


def test_what_isnt_proved_is_called_the_best_found():
    line = reviewed(dealt(EASY_DEAL), read_moves(solution()))
    unproved = [made for made in line.costly_moves if not made.is_proved]
    assert unproved
    assert "against the best found" in wording.mistake(line, unproved[0], 1).heading
    assert "over the best with 4 cells, which is 68 moves" in wording.summary(line)[0]
    line.findings.least[0] -= 1
    assert "over the best found with 4 cells" in wording.summary(line)[0]


def test_a_position_that_no_search_decides_is_neither_won_nor_lost(monkeypatch):
    deal, turns, _ = lost_game()
    line = ReviewedLine(dealt(deal), turns, Findings())
    reviewer = Reviewer(line)
    search = reviewer.any_win

    def undecided(position, budget):
        return Outcome("unknown") if position == line.positions[-1] else search(position, budget)

    monkeypatch.setattr(reviewer, "any_win", undecided)
    reviewer.finish()
    assert (line.findings.verdict(len(turns)), line.losing_move.is_proved) == ("unknown", False)
    assert wording.mistake(line, line.losing_move, 9).heading == "No win was found after move 9"


def test_a_review_that_is_stored_and_taken_up_at_every_step_ends_the_same():
    deal, turns, _ = lost_game()
    findings = Findings()
    while not findings.is_complete:
        Reviewer(ReviewedLine(dealt(deal), turns, findings)).step()
        findings = Findings(**json.loads(json.dumps(asdict(findings))))
    assert findings == reviewed(dealt(deal), flatten(turns)).findings


def test_an_unwinnable_deal_blames_no_move():
    line = reviewed(dealt(11982), read_moves("1a"))
    assert (line.mistakes, line.findings.first_lost) == ([], 0)
    assert "can't be won" in wording.summary(line)[0]


TIGHT = drawn("9H KS QD", "TH JS KD", "KH QS", "JH QH", "", cells="KC .")


@pytest.mark.parametrize(
    ("move", "better", "sentence"),
    [
        ("3b", "15", "This filled the last cell while the 9 of hearts was still under 2 cards."),
        (
            "3b",
            "1b",
            "the queen of spades a cell, where the better line gives one to the queen of d",
        ),
        ("35", "15", "the only empty column while the 9 of hearts was still under 2 cards."),
        ("32", "15", "This left the jack of spades, which was next for home, under 2 cards."),
        ("1h", "15", "This moved the queen of diamonds"),
    ],
)
def test_a_sentence_says_what_the_board_shows(move, better, sentence):
    fact = facts.of_losing_move(TIGHT, read_move(move), read_moves(better))
    if move == "1h":
        assert (fact.code, cards.code(fact.other)) == ("early_home", "JS")
    else:
        assert sentence in wording.fact(fact)


def command(tmp_path, deal, text, *options):
    (file := tmp_path / "line.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    out = StringIO()
    call_command("review_solution", deal, file, *options, stdout=out)
    return json.loads(out.getvalue()) if "--json" in options else out.getvalue()


def test_the_command_numbers_moves_as_they_were_written(tmp_path):
    deal, turns, before = lost_game()
    assert before + 1 > len(turns)
    assert command(tmp_path, deal, written(turns), "--json")["lost_at"] == before + 1
    short = f"Deal {deal}\r\n{write_moves(turn[0] for turn in turns).upper()}\r\n".encode("utf-16")
    assert command(tmp_path, deal, short, "--json")["lost_at"] == len(turns)
    assert f"Move {len(turns)} lost the game" in command(tmp_path, deal, short)
    assert command(tmp_path, deal, written(turns), "--json", "--cells=8")["lost_at"] is None
    assert command(tmp_path, deal, written(turns[:-1]), "--json")["lost_at"] is None


def test_the_command_finds_nothing_wrong_with_par(tmp_path):
    found = command(tmp_path, 3, AT_PAR[3], "--json", "--cells=2")
    assert (found["won"], found["lost_at"], found["mistakes"]) == (True, None, [])
    assert (found["moves_over_best"], found["fewest_cells"]) == (0, 2)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [("1a 1a", [], "Move 2"), ("1a 2b 3c", ["--cells=2"], "Move 3"), ("", [], "no moves")],
)
def test_the_command_says_why_it_cant_read_a_line(tmp_path, text, options, message):
    with pytest.raises(CommandError, match=f"(?i){message}"):
        command(tmp_path, 1, text, *options)
