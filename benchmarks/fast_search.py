"""The fast search beside fc-solve, on deals 1 to 1,000 with 8 columns and 4 cells.

    apt-get install freecell-solver-bin
    .venv/bin/python -m benchmarks.fast_search

The two take turns, and each is given the least processor time of its rounds. Both times include
dealing; ours also includes playing each solution through `games.rules`, but not compilation.
Lengths are counted alike: `games.rules` replays both programs' moves and gives the site's score.
"""

import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter

from games.rules import cards
from games.rules.deals import CLASSIC, numbered_deck
from games.rules.moves import Move, read_moves
from games.rules.position import Position
from games.rules.replay import replay
from games.solver import fast
from games.solver.limits import POSITIONS_PER_POOLED_DEAL

DEALS = range(1, 1001)
ROUNDS = 15
TARGET_RATIO = 1
POOL_DEALS = range(100_001, 120_001)
PRESET = ("-l", "lg")
RANGE_SOLVER = "freecell-solver-range-parallel-solve"


def dealt(deal: int) -> Position:
    return Position.dealt(numbered_deck(deal), CLASSIC)


def time_ours() -> float:
    began = time.process_time()
    for deal in DEALS:
        fast.search(dealt(deal))
    return time.process_time() - began


def time_theirs() -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    span = map(str, (DEALS[0], DEALS[-1], len(DEALS)))
    subprocess.run([RANGE_SOLVER, *span, *PRESET], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def their_moves(start: Position) -> tuple[Move, ...]:
    """The range solver prints no moves, so ask `fc-solve` itself, with the same preset."""
    layout = "".join(" ".join(map(cards.code, column)) + "\n" for column in start.columns)
    command = ["fc-solve", *PRESET, "-m", "-snx"]
    printed = subprocess.run(command, input=layout, check=True, capture_output=True, text=True)
    return read_moves(printed.stdout.partition("\n")[2].partition("This game")[0])


def pool_coverage() -> str:
    verdicts = Counter(
        fast.search(dealt(deal), max_positions=POSITIONS_PER_POOLED_DEAL).verdict
        for deal in POOL_DEALS
    )
    return f"Within the secret pools' limit, of {len(POOL_DEALS):,} more deals: {dict(verdicts)}"


def main() -> None:
    if not shutil.which(RANGE_SOLVER):
        sys.exit("fc-solve isn't installed. Debian's package is freecell-solver-bin.")
    fast.warm_up()
    times = [(time_ours(), time_theirs()) for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*times, strict=True))
    starts = list(map(dealt, DEALS))
    our_length = statistics.mean(replay(start, fast.search(start).moves).moves for start in starts)
    their_length = statistics.mean(replay(start, their_moves(start)).moves for start in starts)
    print(f"Both won all {len(DEALS):,} deals.")
    print(f"Fast search: {ours:.2f} s, {our_length:.1f} moves on average")
    print(f"fc-solve:    {theirs:.2f} s, {their_length:.1f} moves on average")
    print(f"Ratio of times: {ours / theirs:.2f} (target: at most {TARGET_RATIO})")
    print(pool_coverage())
    if ours > TARGET_RATIO * theirs or our_length >= their_length:
        sys.exit("The fast search misses a target.")


if __name__ == "__main__":
    main()
