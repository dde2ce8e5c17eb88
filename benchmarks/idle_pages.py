"""What open pages cost while nothing happens, and how soon they all hear when something does.

    python -m benchmarks.idle_pages [--pages 5000]

One page in five is a different player's, and the rest are guests'. It needs Linux.
"""

import argparse
import asyncio
import json
import time
from functools import partial

from benchmarks.clients import Connection, Record, listen
from benchmarks.startup import cores_used, megabytes
from freecell_site.serve import open_files
from tests.running_site import WITHOUT_SOLVER, RunningSite

# Long enough for each stream to be kept alive once.
SECONDS = 45
PREPARE = """
import json
from django.db import transaction
from tournaments.tests.club import log_in_many
with transaction.atomic():
    print(json.dumps(log_in_many({count})))
"""
ANNOUNCE = """
import time
from common.live.topics import publish
publish("championship")
print(time.time())
"""


async def measure(site, sessions):
    pages = {
        each: await Connection(site.port, each, Record()).ask("page", "/") for each in set(sessions)
    }
    empty = await asyncio.to_thread(cores_used, site, 10), megabytes(site.pids("live"), "Pss")
    connected, heard = set(), []

    def hear(number, message):
        connected.add(number)
        if message.get("changed"):
            heard.append(time.time())

    streams = []
    for number, session in enumerate(sessions):
        streams.append(asyncio.create_task(listen(pages[session], partial(hear, number))))
        await asyncio.sleep(0.001)
    await asyncio.sleep(3)
    full = await asyncio.to_thread(cores_used, site, SECONDS)
    memory = megabytes(site.pids("live"), "Pss")
    heard.clear()
    announced = float(await asyncio.to_thread(site.python, ANNOUNCE))
    await asyncio.sleep(3)
    print(f"{len(connected):,} streams")
    print(f"The whole site: {empty[0]:.1%} of a core without them, and {full:.1%} with")
    print(f"The live process: {empty[1]:.0f} MB (PSS) without them, and {memory:.0f} MB with")
    print(f"A change reached {len(heard):,}, the last after {max(heard) - announced:.2f} s")
    for stream in streams:
        stream.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=5000, help="5 to 10,000")
    count = parser.parse_args().pages
    if count not in range(5, 10_001):
        parser.error("--pages is from 5 to 10,000.")
    open_files.raise_limit()
    with RunningSite(roles=WITHOUT_SOLVER) as site:
        sessions = json.loads(site.python(PREPARE.format(count=count // 5)))
        asyncio.run(measure(site, sessions + [""] * (count - len(sessions))))


if __name__ == "__main__":
    main()
