"""Real solver workers: on two hosts if there are PostgreSQL and Redis, or else two processes."""

import os
import re
from contextlib import ExitStack

from tests.running_site import RunningSite, wait_for

NO_POOLS_TO_FILL = """
from datetime import UTC, datetime
from games.models import PoolBackoff
from games.rules.deals import VARIANTS

later = datetime(2999, 1, 1, tzinfo=UTC)
PoolBackoff.objects.bulk_create(
    PoolBackoff(columns=each.columns, cells=each.cells, misses=1, retry_at=later)
    for each in VARIANTS
)
"""
WAKE_A_WORKER = "from common import jobs; jobs.enqueue('ops.tasks.solve')"
MOST_STARTS = "from sectors.models import Proof; print(Proof.objects.latest('starts').starts)"


def test_workers_share_the_games_and_no_two_prove_the_same():
    has_services = all(map(os.environ.get, ("DATABASE_URL", "REDIS_URL")))
    env = {"FREECELL_SOLVER_PROCESSES": "1" if has_services else "2", "FREECELL_PUZZLE_STOCK": "0"}
    with ExitStack() as stack:
        site = stack.enter_context(RunningSite(roles=["solver"], env=env, migrated=True))
        hosts = [site]
        if has_services:
            hosts.append(stack.enter_context(site.second_host(roles=["solver"])))
        site.python(NO_POOLS_TO_FILL)

        def proofs_once_both_have_some():
            site.python(WAKE_A_WORKER)
            logs = "".join(host.log() for host in hosts)
            found = re.findall(r"Process (\d+) proved .* game (\d+)", logs)
            return len({process for process, _ in found}) == 2 and len(found) > 8 and found

        games = [game for _, game in wait_for(proofs_once_both_have_some, "two workers")]
        assert len(set(games)) == len(games)
        assert site.python(MOST_STARTS) == "1"
