"""Finding puzzles, where a simulated casual player throws a game away. This loads the solver."""

import math
import random
from itertools import accumulate
from typing import NamedTuple

from games.hints import backtrack
from games.lines.positions import along, as_turns
from games.rules.cards import Card
from games.rules.deals import Variant, numbered_deck
from games.rules.moves import CELLS, Move
from games.rules.position import Position
from games.rules.replay import replay
from games.rules.turns import Turn, position_after
from games.solver import Outcome, casual, fast
from study.rules import choices, facts

LONGEST_OPENING, PATIENCE, TURNS_LOOKED_AT = 30, 60, 8
MOST_POSITIONS = 30_000  # For any one verdict.

FEWEST_CHOICES = 4
MOST_NEUTRAL = 5
LONGEST_LOSS = 600  # In positions. Beyond this, nobody could see why a move fails.
PAYS_WITHIN = 6
# Otherwise nearly every answer would be "put the right card in a cell".
CELL_ANSWERS_ONE_IN = 3
# A puzzle's theme is that of its most natural move, unless any wrong move has one of these.
RARE = (facts.COLUMN_USE, facts.EARLY_HOME)
RAREST_FIRST = (*RARE, facts.ORDER, facts.BURYING, facts.CELL_USE)


class Choice(NamedTuple):
    """A move that can't be taken straight back. If it wins, `win` goes on from after it."""

    move: Move
    win: tuple[Move, ...] | None
    never_home: Card | None
    positions: int


class Mined(NamedTuple):
    turns: tuple[Turn, ...]
    choices: list[Choice]
    theme: str
    rating: int


def judge_choices(position: Position, search: backtrack.Search, budget: int) -> list[Choice] | None:
    """None unless the solver decides every one."""
    judged = []
    for move in choices.distinct_moves(position):
        if not choices.undoing(position, move):
            outcome = search(position.play(move), budget)
            if outcome.verdict == "unknown":
                return None
            win = outcome.moves if outcome.verdict == "won" else None
            judged.append(Choice(move, win, outcome.never_home, outcome.positions))
    return judged


def mine(deal: int, variant: Variant) -> Mined | None:
    """The best puzzle from one game on this deal, if any teaches something."""
    start = Position.dealt(numbered_deck(deal), variant)
    turns, first = _narrow_escape(start, deal)
    positions = along(start, turns)
    found = [
        puzzle
        for at in range(first, min(first + TURNS_LOOKED_AT, len(turns)))
        if (puzzle := _puzzle_at(positions[at], turns[:at]))
    ]
    if deal % CELL_ANSWERS_ONE_IN:
        found = [puzzle for puzzle in found if puzzle.theme in RARE or not _parks_a_card(puzzle)]
    return min(found, key=lambda puzzle: RAREST_FIRST.index(puzzle.theme), default=None)


def _narrow_escape(start: Position, seed: int) -> tuple[tuple[Turn, ...], int]:
    """A game that begins well, goes on casually until one more move would lose it, and is won.

    With it comes the turn at which it was nearly lost. It has no turns if it never was.
    """
    source = random.Random(seed)
    opening = _search(start, MOST_POSITIONS).moves[: source.randrange(LONGEST_OPENING)]
    played = as_turns(start, opening + casual.game(start.play_all(opening), seed, PATIENCE))
    last = backtrack.last_winnable(along(start, played), _search, 3 * MOST_POSITIONS)
    if not last.next_is_lost:
        return (), 0
    here = position_after(start, played[: last.at])
    return played[: last.at] + as_turns(here, last.plan), last.at


def _puzzle_at(position: Position, turns: tuple[Turn, ...]) -> Mined | None:
    moves = choices.distinct_moves(position)
    neutral = [move for move in moves if choices.undoing(position, move)]
    looks = {move: casual.looks_of(position.play(move)) for move in moves if move not in neutral}
    if len(looks) < FEWEST_CHOICES or not _is_clear(position, neutral):
        return None
    natural = min(looks, key=looks.__getitem__)
    if _search(position.play(natural), LONGEST_LOSS).verdict != "lost":
        return None
    judged = judge_choices(position, _search, MOST_POSITIONS) or []
    winners = [each for each in judged if each.win is not None]
    if len(winners) != 1:
        return None
    (winner,) = winners
    longest = max(each.positions for each in judged if each != winner)
    win = replay(position, (winner.move, *(winner.win or ()))).line
    if (
        looks[natural] == looks[winner.move]
        or longest > LONGEST_LOSS
        or not _pays_soon(position, win)
    ):
        return None
    tempting = sum(each < looks[winner.move] for each in looks.values())
    # A guess, which tries soon correct: harder if the losses are slow to show, or look better.
    rating = round(500 + 80 * math.log2(longest) + 30 * tempting)
    theme_of = {move: facts.of_losing_move(position, move, win).theme for move in looks}
    rare = [theme_of[move] for move in looks if move != winner.move and theme_of[move] in RARE]
    return Mined(turns, judged, rare[0] if rare else theme_of[natural], rating)


def _pays_soon(position: Position, win: tuple[Move, ...]) -> bool:
    """Within a few moves a card goes home or a column is emptied, so there is a point to see."""
    soon = accumulate(win[:PAYS_WITHIN], Position.play, initial=position)
    empty = position.columns.count(())
    return any(each.home != position.home or each.columns.count(()) > empty for each in soon)


def _parks_a_card(puzzle: Mined) -> bool:
    return any(each.win is not None and each.move.target in CELLS for each in puzzle.choices)


def _search(position: Position, positions: int) -> Outcome:
    return fast.search(position, max_positions=positions)


def _is_clear(position: Position, neutral: list[Move]) -> bool:
    """Few moves are neither right nor wrong, and none of those looks like progress."""
    afterwards = [position, *map(position.play, neutral)]
    return len(neutral) <= MOST_NEUTRAL and not any(each.autoplay() for each in afterwards)
