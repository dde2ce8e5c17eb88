"""Pages, posts and a rebuild on a large synthetic site, and on one a tenth its size.

    python -m benchmarks.scale [sqlite] [postgresql]

It needs wrk, and for `postgresql` the PostgreSQL and Redis programs, which it starts itself.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.machine import reporting_steal
from tests.running_site import ROOT, RunningSite
from tests.services import PostgreSQL, Redis

ENV = {
    "DJANGO_SETTINGS_MODULE": "benchmarks.scale.settings",
    "PYTHONPATH": str(ROOT),
    "FREECELL_THROTTLES": "off",
}
CONNECTIONS = 16
WRITES = 300
# Long enough for each web process to have drawn each sector's map once.
WARM_UP_SECONDS = {"sector": 12}


def inside(site, module, call):
    code = f"import json; from benchmarks.scale import {module}; print(json.dumps({module}.{call}))"
    return json.loads(site.python(code))


def timed_rebuild(site, *arguments):
    """Seconds, and the peak resident megabytes of the command."""
    started = time.monotonic()
    command = [*site.program, "rebuild_standings", *arguments]
    child = subprocess.Popen(
        command, env=site.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return f"{time.monotonic() - started:.0f} s, {usage.ru_maxrss // 1024} MB"


def requests_per_second(site, cookie, paths, seconds):
    file = site.scratch / "paths"
    file.write_text("\n".join(paths))
    report = subprocess.check_output(
        [
            *("wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "10s"),
            *("-H", f"Cookie: {cookie}", "-H", "Accept-Encoding: gzip"),
            *("-s", Path(__file__).with_name("paths.lua"), site.url, "--", file),
        ],
        text=True,
    )
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"{paths[0]}:\n{report}{site.log()[-3000:]}")
    return float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1])


def measure(services, options):
    with ExitStack() as stack:
        sites = []
        for scale in (1, options.scale):
            site = stack.enter_context(RunningSite(roles=["web"], env=ENV | services))
            print(f"Building a site of {scale * 100_000:,} posts…", flush=True)
            inside(site, "synthetic", f"fill({scale})")
            with reporting_steal():
                print(f"Rebuild from the ledger alone: {timed_rebuild(site)}")
            inside(site, "synthetic", "add_histories()")
            sites.append(site)
        with reporting_steal():
            print(f"Rebuild with nothing to correct: {timed_rebuild(site)}")
            print(f"Rebuild with --check: {timed_rebuild(site, '--check')}")
        for site, scale in zip(sites, (1, options.scale), strict=True):
            inside(site, "community", f"fill({scale})")
        report_pages(sites, options)
        report_writes(sites)


@reporting_steal()
def report_pages(sites, options):
    loads = [(s, inside(s, "probes", "cookie()"), inside(s, "probes", "paths()")) for s in sites]
    rates = {page: ([], []) for page in loads[0][2]}
    # The sites alternate, page by page, so that a noisy minute falls on both. Round 0 warms up.
    for round_number in range(options.rounds + 1):
        for page, found in rates.items():
            for (site, cookie, paths), results in zip(loads, found, strict=True):
                results.append(
                    requests_per_second(
                        site,
                        cookie,
                        paths[page],
                        options.seconds if round_number else WARM_UP_SECONDS.get(page, 1),
                    )
                )
    median = {page: [statistics.median(r[1:]) for r in found] for page, found in rates.items()}
    print("\n| page | small, requests/s | large, requests/s | of the floor | time, large ÷ small |")
    print("|---|--:|--:|--:|--:|")
    for page, (small, large) in median.items():
        share = large / median["floor"][1]
        print(f"| {page} | {small:.0f} | {large:.0f} | {share:.2f} | {small / large:.2f} |")


def report_writes(sites):
    """The sites alternate, write by write, so that a noisy second falls on both."""
    code = f"from benchmarks.scale import probes; probes.write_on_demand({WRITES})"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        writers = [
            stack.enter_context(
                subprocess.Popen([*site.program, "shell", "-v0", "-c", code], env=site.env, **pipes)
            )
            for site in sites
        ]

        def milliseconds(writer, kind):
            print(kind, file=writer.stdin, flush=True)
            return float(writer.stdout.readline())

        print()
        for kind in ("post", "void"):
            pairs = [[milliseconds(writer, kind) for writer in writers] for _ in range(WRITES)]
            small, large = map(statistics.median, zip(*pairs, strict=True))
            times = f"{small:.1f} ms small, {large:.1f} ms large ({large / small:.2f}×)"
            print(f"A {kind} and its recomputation: {times}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("databases", nargs="*", default=["sqlite", "postgresql"])
    parser.add_argument("--scale", type=int, default=10, choices=range(1, 11))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=2, choices=range(1, 31))
    options = parser.parse_args()
    if "sqlite" in options.databases:
        print("\nSQLite\n")
        measure({"DATABASE_URL": "", "REDIS_URL": ""}, options)
    if "postgresql" in options.databases:
        print("\nPostgreSQL and Redis\n")
        with PostgreSQL() as database, Redis() as broker:
            measure({"DATABASE_URL": database.url, "REDIS_URL": broker.url}, options)


main()
