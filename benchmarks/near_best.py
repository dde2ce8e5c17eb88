"""How near the near-best search comes to par, with one core and a second for each deal.

    .venv/bin/python manage.py par 1001 1200 --resume par.tsv
    .venv/bin/python -m benchmarks.near_best par.tsv [--seconds 1]

Each deal is searched with par's cells and with four, and the fast search is the baseline.
"""

import argparse
import csv
import statistics
import sys
from pathlib import Path

from benchmarks.par import pars_in
from games.rules.deals import Variant, numbered_deck
from games.rules.position import Position
from games.rules.replay import replay
from games.solver import Limits, fast, near_best


def near(start, seconds):
    found = near_best.search(start, Limits.of(seconds=seconds))
    return found.win and found.win.moves, found.proven


def any_win(start, seconds):
    outcome = fast.search(start, seconds=seconds)
    return replay(start, outcome.moves).moves if outcome.verdict == "won" else None, False


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pars", type=Path, help="what the `par` command printed")
    parser.add_argument("--seconds", type=float, default=1)
    options = parser.parse_args()
    rows = list(csv.reader(options.pars.read_text().splitlines(), delimiter="\t"))
    pars = pars_in(rows)
    print(f"{len(pars)} deals with a proved par, of {len(rows)}")
    near_best.warm_up()
    for name, search in (("Near-best", near), ("Fast", any_win)):

        def tried(deal, cells, search=search):
            return search(Position.dealt(numbered_deck(deal), Variant(8, cells)), options.seconds)

        tight = [(*tried(deal, cells), par) for deal, (cells, par) in pars.items()]
        over = [moves - par for moves, _, par in tight if moves]
        if min(over) < 0 or any(proven and moves != par for moves, proven, par in tight):
            sys.exit("A result contradicts par.")
        counts = len(over), over.count(0), sum(each <= 2 for each in over)
        shares = (each / len(pars) for each in (*counts, sum(proven for _, proven, _ in tight)))
        text = "won {:.1%}, par {:.1%}, within 2 moves {:.1%}, proved {:.1%}".format(*shares)
        print(f"{name}, with par's cells: {text}")
        won = [each for each in (tried(int(row[0]), 4) for row in rows) if each[0]]
        mean, proved = statistics.mean(moves for moves, _ in won), sum(each[1] for each in won)
        print(f"{name}, at 8×4: {len(won)} won, in {mean:.2f} moves on average; {proved} proved")


if __name__ == "__main__":
    main()
