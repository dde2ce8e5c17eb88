"""How many of a range of deals are proved, with how many positions, time and memory.

    .venv/bin/python -m benchmarks.par [FIRST LAST] [--seconds 120]

Times are processor time, without compilation. If FREECELL_CORPUS names the reference data, every
result is checked against it.
"""

import argparse
import csv
import os
import resource
import statistics
import sys
import time
from pathlib import Path

from games.solver import ParResult, fast
from games.solver.par import prove

Scores = dict[int, tuple[int, int]]


def references() -> tuple[Scores, dict[int, int]]:
    """Known pars, and known fewest cells."""
    if not (folder := os.environ.get("FREECELL_CORPUS")):
        return {}, {}
    with Path(folder, "par.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["status"] == "proven"]
    lines = Path(folder, "min-cells.txt").read_text().splitlines()
    return (
        {int(row["deal"]): (int(row["cells"]), int(row["moves"])) for row in rows},
        {int(deal): max(int(cells), 1) for deal, cells in map(str.split, lines)},
    )


def contradicts(result: ParResult, reference: tuple[int, ...]) -> bool:
    """Whether a score, or a cell count alone, lies outside what the result established."""
    least = result.bounds.cells_at_least, result.bounds.moves_at_least
    if reference < least[: len(reference)]:
        return True
    return result.win is not None and reference > result.win.score[: len(reference)]


def spread(values: list[float], form: str) -> str:
    figures = statistics.median(values), sorted(values)[(len(values) - 1) * 9 // 10], max(values)
    return "median {:{f}}, nine in ten within {:{f}}, most {:{f}}".format(*figures, f=form)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first", type=int, nargs="?", default=1)
    parser.add_argument("last", type=int, nargs="?", default=100)
    parser.add_argument("--seconds", type=float, default=120, help="for each deal, by the clock")
    options = parser.parse_args()
    pars, fewest_cells = references()
    fast.warm_up()
    prove(1, max_positions=1)

    results, seconds, wrong = {}, [], []
    for deal in range(options.first, options.last + 1):
        began = time.process_time()
        result = results[deal] = prove(deal, seconds=options.seconds)
        seconds.append(time.process_time() - began)
        known = [pars.get(deal), (fewest_cells[deal],) if deal in fewest_cells else None]
        if any(reference and contradicts(result, reference) for reference in known):
            wrong.append(deal)
        print(deal, result.bounds, result.positions, f"{seconds[-1]:.2f} s", file=sys.stderr)

    unproven = [deal for deal, result in results.items() if not result.proven]
    print(f"Proved: {len(results) - len(unproven)} of {len(results)}; unproven: {unproven}")
    print("Positions:", spread([result.positions for result in results.values()], ",.0f"))
    print(f"Seconds: {spread(seconds, '.2f')}, {sum(seconds):.0f} in all")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
    checked = len(results.keys() & pars.keys()), len(results.keys() & fewest_cells.keys())
    print("Checked against {} known pars and {} known cell counts".format(*checked))
    if wrong:
        sys.exit(f"Deals that contradict the reference: {wrong}")


if __name__ == "__main__":
    main()
