"""Games and puzzles whose answers the tests know."""

from functools import cache

from games.lines.positions import as_turns
from games.rules.deals import CLASSIC, numbered_deck
from games.rules.moves import write_moves
from games.rules.position import Position
from games.rules.turns import flatten
from games.services import plays
from players.identity import Owner
from study import mining
from study.selectors import puzzles
from study.services import stock, work

# The miner finds a puzzle in each of these. The first has two free cells, and a neutral move.
PUZZLE_DEALS = (2_000_064, 2_000_097, 2_000_423, 2_000_841)


def stock_puzzles(count=1):
    assert all(stock.add_from(deal) for deal in PUZZLE_DEALS[:count])
    return list(puzzles.mined().order_by("pk"))


def right(puzzle):
    return next(str(answer.move) for answer in puzzle.answers if answer.win)


def wrong(puzzle):
    return next(str(answer.move) for answer in puzzle.answers if not answer.win)


@cache
def lost_game():
    """A deal, the moves of a game of it, and how many of them were made before it was lost."""
    deal = PUZZLE_DEALS[0]
    mined = mining.mine(deal, CLASSIC)
    losing = next(choice.move for choice in mined.choices if choice.win is None)
    start, before = Position.dealt(numbered_deck(deal), CLASSIC), flatten(mined.turns)
    moves = (*before, losing, *start.play_all((*before, losing)).autoplay())
    return deal, as_turns(start, moves), len(before)


def lose(player, kind="practice"):
    deal, turns, _ = lost_game()
    play = plays.start(Owner(player), kind, CLASSIC, deal=deal)
    plays.record(play, plays.line_of(play, turns))
    return play


def written(turns):
    return write_moves(flatten(turns))


def run_the_worker():
    while work.run_slice(lambda: None):
        pass
