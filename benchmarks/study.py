"""A new site's first puzzle; reviews of 100-move games while a proof runs; and the levels.

    .venv/bin/python -m benchmarks.study

Times are over HTTP, polling ten times a second. A hint is asked for during each review. If
FREECELL_CORPUS names the reference data, levels are set beside the fewest cells that deals need.
"""

import os
import random
import re
import statistics
import sys
import time
from collections import Counter
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import hints
from games.rules.deals import CLASSIC, numbered_deck
from games.rules.moves import write_moves
from games.rules.position import Position
from games.rules.replay import play_through
from games.solver import casual, fast, quick_search
from tests.running_site import RunningSite, wait_for

MOVES, GAMES_EACH = 100, 10
TARGETS = {"the first puzzle": 60, "the losing move": 3, "the whole review": 20}
DEALS_PER_CELL_COUNT = 500


def wins():
    """Careless ones, that score at least 100 moves."""
    for deal in count(80_001):
        start = Position.dealt(numbered_deck(deal), CLASSIC)
        played = play_through(start, quick_search.search(start, 2000).moves)
        if played.won and played.moves >= MOVES:
            yield deal, played.line


def losses():
    """A good opening, and then random moves. The hundredth leaves a lost game."""
    for deal in count(90_001):
        source, position = random.Random(deal), Position.dealt(numbered_deck(deal), CLASSIC)
        moves = list(fast.search(position).moves[:20])
        position = position.play_all(moves)
        while len(moves) < MOVES and (legal := list(position.legal_moves())):
            moves.append(source.choice(legal))
            position = position.play(moves[-1])
        if len(moves) == MOVES and fast.search(position).verdict == "lost":
            yield deal, moves


def review(visitor, asker, deal, moves):
    """The seconds until its verdicts, until its end, and of a hint in between."""
    visitor.post(f"/play/moves/?deal={deal}", {"move": write_moves(moves)})
    began = time.perf_counter()
    url = visitor.post(f"/reviews/new/?deal={deal}", {}).url.removeprefix(visitor.url)
    wait_for(lambda: 'class="chart"' in visitor.get(url).text, "the verdicts", pause=0.1)
    verdicts = time.perf_counter() - began
    hint, _ = hints.ask(asker, deal + 100_000, CLASSIC, "hint")
    wait_for(lambda: "<progress" not in visitor.get(url).text, "the review", pause=0.1)
    whole = time.perf_counter() - began
    return verdicts, whole, hint, bool(re.search(r"Move \d+ lost the game", visitor.get(url).text))


def print_levels():
    if folder := os.environ.get("FREECELL_CORPUS"):
        rows = [line.split() for line in Path(folder, "min-cells.txt").read_text().splitlines()]
        for cells in "01234":
            deals = [int(deal) for deal, needed in rows if needed == cells][:DEALS_PER_CELL_COUNT]
            found = Counter(casual.level_of(numbered_deck(deal), CLASSIC) for deal in deals)
            mean, counts = statistics.mean(found.elements()), [found[n] for n in range(1, 6)]
            print(f"{len(deals)} deals that need {cells} cells: mean level {mean:.2f}, {counts}")


def main():
    began = time.perf_counter()
    # A new site has to compile the solver.
    with TemporaryDirectory() as cache, RunningSite(env={"NUMBA_CACHE_DIR": cache}) as site:
        visitor, asker = site.visitor().sign_up("student"), site.visitor().sign_up("asker")
        wait_for(lambda: "data-board" in visitor.get("/puzzles/").text, "a puzzle", pause=0.5)
        times = {"the first puzzle": [time.perf_counter() - began]}
        hints.keep_the_solver_busy(site)
        lost = [review(visitor, asker, *game) for game in islice(losses(), GAMES_EACH)]
        won = [review(visitor, asker, *game) for game in islice(wins(), GAMES_EACH)]
        wait_for(lambda: site.python(hints.PROOFS_UNDER_WAY), "a proof still under way", seconds=30)
    times["the losing move"] = [each[0] for each in lost]
    times["the whole review"] = [each[1] for each in lost + won]
    times["a hint meanwhile"] = [each[2] for each in lost + won]
    for name, seconds in times.items():
        print(f"{name}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    print(f"The losing move was proved in {sum(each[3] for each in lost)} of {len(lost)}.")
    print_levels()
    return any(max(times[name]) > target for name, target in TARGETS.items())


if __name__ == "__main__":
    sys.exit(main())
