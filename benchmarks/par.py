"""How many of a range of deals `par` proves, with how many positions, time and memory.

    .venv/bin/python -m benchmarks.par [FIRST LAST] [--seconds 60] [--jobs 1 2] [--baseline FOLDER]

It runs the command once for each number of jobs, and once in a checkout of an earlier release.
Every run must agree with the others, and with the reference data that FREECELL_CORPUS may name.
"""

import argparse
import csv
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.running_site import ROOT

EFFORT = re.compile(r"Deal (\d+).*\(([\d,]+) positions, ([\d.]+) s\)")


def references():
    """For each deal, its par, or else its fewest cells alone."""
    if not (folder := os.environ.get("FREECELL_CORPUS")):
        return {}
    lines = Path(folder, "min-cells.txt").read_text().splitlines()
    known = {int(deal): (max(int(cells), 1),) for deal, cells in map(str.split, lines)}
    with Path(folder, "par.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["status"] == "proven"]
    return known | {int(row["deal"]): (int(row["cells"]), int(row["moves"])) for row in rows}


def run_command(checkout, *arguments):
    """Its rows, its progress, the seconds that it took and its peak memory in MB."""
    command = [sys.executable, "manage.py", *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as progress:
        began = time.perf_counter()
        process = subprocess.Popen(command, cwd=checkout, stdout=out, stderr=progress)
        _, status, usage = os.wait4(process.pid, 0)
        took = time.perf_counter() - began
        out.seek(0)
        progress.seek(0)
        if status:
            sys.exit(progress.read())
        rows = list(csv.reader(out, delimiter="\t"))
        return rows, progress.read(), took, usage.ru_maxrss // 1024


def pars_in(rows):
    return {int(row[0]): (int(row[1]), int(row[2])) for row in rows if row[3] == "proven"}


def spread(values, form):
    figures = statistics.median(values), sorted(values)[(len(values) - 1) * 9 // 10], max(values)
    return "median {:{f}}, nine in ten within {:{f}}, most {:{f}}".format(*figures, f=form)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first", type=int, nargs="?", default=1001)
    parser.add_argument("last", type=int, nargs="?", default=1100)
    parser.add_argument("--seconds", type=int, default=60, help="for each deal")
    parser.add_argument("--jobs", type=int, nargs="+", default=[1])
    parser.add_argument("--baseline", type=Path)
    parser.add_argument("--save", type=Path, help="a file for the last run's lines")
    options = parser.parse_args()
    runs = {"Baseline": (options.baseline,)} if options.baseline else {}
    runs |= {f"--jobs {jobs}": (ROOT, f"--jobs={jobs}") for jobs in options.jobs}

    known, first_took = references(), None
    for name, (checkout, *extra) in runs.items():
        run_command(checkout, "par", 2)  # So that it is compiled.
        span = options.first, options.last, f"--seconds={options.seconds}"
        rows, progress, took, peak = run_command(checkout, "par", *span, *extra)
        pars, efforts, first_took = pars_in(rows), EFFORT.findall(progress), first_took or took
        unproven = [int(row[0]) for row in rows if row[3] != "proven"]
        print(f"{name}: {took:.1f} s, {first_took / took:.2f} times as fast; peak {peak} MB")
        print(f"  Proved {len(pars)} of {len(rows)}; unproven: {unproven}")
        print("  Positions:", spread([int(each[1].replace(",", "")) for each in efforts], ",.0f"))
        print("  Seconds:", spread([float(each[2]) for each in efforts], ".1f"))
        compared = {deal: known[deal] for deal in pars.keys() & known.keys()}
        whole = sum(len(score) == 2 for score in compared.values())
        print(f"  Compared: {whole} pars, and {len(compared) - whole} more by cells", flush=True)
        if wrong := [deal for deal, score in compared.items() if pars[deal][: len(score)] != score]:
            sys.exit(f"These deals contradict the reference or an earlier run: {wrong}")
        known |= pars
    if options.save:
        options.save.write_text("".join("\t".join(row) + "\n" for row in rows))


if __name__ == "__main__":
    main()
