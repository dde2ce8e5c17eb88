"""How long it takes to check a pasted solution, with every reading tried.

    .venv/bin/python -m benchmarks.check_solution [solutions.jsonl]

The file has a `deal` and a `text` on each line. Without one, the solver writes 100 solutions.
"""

import contextlib
import json
import statistics
import sys
import time
from pathlib import Path

from games.rules import SolutionError, score
from games.rules.deals import CLASSIC, numbered_deck
from games.rules.moves import write_moves
from games.rules.position import Position


def solutions():
    if len(sys.argv) > 1:
        return [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    from games.solver.fast import search

    found = {deal: search(Position.dealt(numbered_deck(deal), CLASSIC)) for deal in range(1, 101)}
    return [{"deal": deal, "text": write_moves(outcome.moves)} for deal, outcome in found.items()]


def main():
    times = []
    for row in solutions():
        started = time.perf_counter()
        with contextlib.suppress(SolutionError):
            score(row["deal"], row["text"])
        times.append((time.perf_counter() - started) * 1000)
    median, most = statistics.median(times), max(times)
    print(f"{len(times)} solutions: median {median:.1f} ms, most {most:.1f} ms")


if __name__ == "__main__":
    main()
