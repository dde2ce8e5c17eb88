"""How soon `bin/serve` answers on a second start, and how much memory the idle site takes.

    python -m benchmarks.startup

It uses SQLite, or the services that DATABASE_URL and REDIS_URL name. It needs Linux.
"""

import os
import re
import statistics
import time
from pathlib import Path

from tests.running_site import ROOT, RunningSite, wait_for

STARTS = 5
PAGES = ("/", "/play/", "/games/1/", "/sectors/1/", "/ratings/", "/players/ada/", "/club/")
ROLES = ("web", "live", "worker", "hints", "solver", "beat")
# A new site's solver has hundreds of proofs and puzzles to make before it is idle.
NOTHING_LEFT_TO_PROVE = """
from sectors.models import Proof
Proof.objects.update(effort=99, memory_mb=1_000_000)
"""
# So that the solver is measured as it is after a job, with its compiled code loaded.
ONE_MORE_JOB_FOR_THE_SOLVER = """
import time
from games.models import PooledDeal
pool = PooledDeal.objects.filter(columns=8, cells=4)
pool.delete()
while not pool.exists():
    time.sleep(0.2)
"""


def seconds_to_answer(site):
    site.stop()
    began = time.monotonic()
    site.start()
    assert site.visitor().get("/").status == 200
    return time.monotonic() - began


def cpu_seconds(pids):
    fields = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def cores_used(site, seconds):
    pids = site.pids()
    try:
        before = cpu_seconds(pids)
        time.sleep(seconds)
        return (cpu_seconds(pids) - before) / seconds
    except FileNotFoundError:
        return 1.0  # The solver's process has just been replaced, so it was busy.


def megabytes(pids, measure):
    rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(map(int, re.findall(rf"(?m)^{measure}: +(\d+)", rollups))) * 1024 / 1e6


def main():
    pools = {"FREECELL_POOL_SIZE": "1", "FREECELL_POOL_SIZE_CLASSIC": "1"}
    with RunningSite(env=pools | {"FREECELL_PUZZLE_STOCK": "1"}) as site:
        site.launcher = [ROOT / "bin/serve"]
        site.python(NOTHING_LEFT_TO_PROVE)
        ada = site.visitor().sign_up("ada")
        wait_for(lambda: cores_used(site, 3) < 0.1, "the first start's work", seconds=600)
        times = [seconds_to_answer(site) for _ in range(STARTS)]
        print(f"Second start: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")

        site.python(ONE_MORE_JOB_FOR_THE_SOLVER)
        assert all(ada.get(page).status == 200 for page in PAGES * 20)
        wait_for(lambda: cores_used(site, 3) < 0.1, "the site to be idle", seconds=600)
        print(f"Idle: {cores_used(site, 20):.1%} of a core")
        # PSS divides each shared page among its sharers, so it adds up. RSS counts it for each.
        groups = {"serve": [site.process.pid], **{role: site.pids(role) for role in ROLES}}
        print(f"{'':<8}{'processes':>10}{'PSS, MB':>10}{'RSS, MB':>10}")
        for name, pids in {**groups, "all": site.pids()}.items():
            pss, rss = megabytes(pids, "Pss"), megabytes(pids, "Rss")
            print(f"{name:<8}{len(pids):>10}{pss:>10.0f}{rss:>10.0f}")


if __name__ == "__main__":
    main()
