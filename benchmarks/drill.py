"""Break a site under load, and check that nothing it acknowledged is lost or paid twice.

    python -m benchmarks.drill [--short]

It starts its own PostgreSQL and Redis on loopback, needs Linux, and exits with 1 on any fault.
"""

import argparse
import json
import secrets
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager

from benchmarks import drill_faults as faults
from benchmarks.drill_crowd import Crowd, find_wins
from tests.running_site import WITHOUT_SOLVER, RunningSite, wait_for
from tests.services import PostgreSQL, Redis

SETTINGS = {"FREECELL_THROTTLES": "off", "FREECELL_GOLD": "everyone", "FREECELL_WEB_PROCESSES": "2"}
ROW = "{:<28}{:>10}{:>8}{:>12}{:>14}"
RECOVERY_SECONDS = 15

# On a line of input, starts timing how long the worker takes to do a job, up to the limit.
NEXT_JOB = f"""
import time
from django.utils import timezone
from ops.models import Heartbeat
from common import jobs

print("ready", flush=True)
input()
now, start = timezone.now(), time.monotonic()
while time.monotonic() - start <= {RECOVERY_SECONDS}:
    if Heartbeat.objects.filter(queue="default", at__gt=now).exists():
        break
    jobs.enqueue("ops.tasks.heartbeat")
    time.sleep(0.1)
print(time.monotonic() - start)
"""

LEDGER = """
import json
from games.models import Play
from sectors.models import Post, Submission, Take

posts = Post.objects.values_list("pk", "player__username", "game", "solution")
print(json.dumps({
    "posts": list(posts),
    "plays": list(Play.objects.values_list("pk", "revision", "solution")),
    "posted_plays": list(Submission.objects.exclude(post=None).values_list("play", flat=True)),
    "takes": Take.objects.count(),
}))
"""


class Drill:
    def __init__(self, site, crowd, seconds):
        self.site, self.crowd, self.seconds = site, crowd, seconds

    def inject(self, name, fault, *, unnoticed=False, refused=False):
        """An `unnoticed` fault may fail no request; one that is `refused` must give 503s."""
        time.sleep(self.seconds / 2)
        start = time.monotonic()
        with fault:
            time.sleep(self.seconds)
        repaired = time.monotonic()
        wait_for(
            lambda: self._caught_up(repaired), f"the site to catch up after: {name}", pause=0.2
        )
        caught_up = time.monotonic()

        met = self.crowd.between(start, caught_up)
        failed = [exchange for exchange in met if exchange.failed]
        slowest = max(exchange.seconds for exchange in met)
        figures = len(met), len(failed), f"{slowest:.1f} s", f"{caught_up - repaired:.1f} s"
        print(ROW.format(name, *figures), flush=True)
        if unnoticed and failed:
            self.crowd.faults.append(f"{name}: {len(failed)} requests failed")
        if refused and {exchange.status for exchange in failed} != {503}:
            self.crowd.faults.append(f"{name}: the refusals weren't all 503 pages")
        if refused and any(exchange.began > repaired for exchange in failed):
            self.crowd.faults.append(f"{name}: requests failed after the repair")

    def kill_pool_processes(self, *others):
        """Nobody repairs this fault, so the time to recover runs from the kill."""
        shell = [*self.site.program, "shell", "--no-imports", "-v0", "-c", NEXT_JOB]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

        @contextmanager
        def timed():
            with subprocess.Popen(shell, env=self.site.env, **pipes) as timer:
                timer.stdout.readline()
                with faults.idle_pool_processes_killed(self.site, *others):
                    seconds = float(timer.communicate("\n")[0])
            if seconds > RECOVERY_SECONDS:
                self.crowd.faults.append(f"No job ran for {RECOVERY_SECONDS} s after the kill.")
            recovery.append(seconds)
            yield

        recovery = []
        self.inject("idle pool process killed", timed(), unnoticed=True)
        print(f"  jobs ran again {recovery[0]:.1f} s after the kill", flush=True)

    def kill_live_process(self):
        """A page that was open must be told, once it is back, of a change made in between."""

        @contextmanager
        def killed():
            page = self.site.visitor().get("/club/").text
            self.site.kill("live")
            start = time.monotonic()
            self.site.python("from common.live.topics import publish; publish('club')")
            message = wait_for(lambda: faults.first_message(page), "the stream", RECOVERY_SECONDS)
            recovery.append(time.monotonic() - start)
            if message.get("changed") != ["club"]:
                self.crowd.faults.append(f"The stream didn't name the missed change: {message}")
            yield

        recovery = []
        self.inject("live process killed", killed(), unnoticed=True)
        print(f"  a page had caught up {recovery[0]:.1f} s after the kill", flush=True)

    def _caught_up(self, repaired):
        """Requests succeed again, and no work is still pending from before the repair."""
        if self.crowd.faults:
            sys.exit("\n".join([self.site.log(), *self.crowd.faults]))
        now = time.monotonic()
        try:
            health = self.site.visitor().get("/healthz").json()
        except OSError:
            return False
        # Ages come in whole seconds.
        ages = [age + 1 for age in health["owed_seconds"].values() if age is not None]
        return (
            health["database"]
            and all(age < now - repaired for age in ages)
            and any(not exchange.failed for exchange in self.crowd.between(repaired, now))
        )


def audit(site, crowd):
    """Compare what the players were told with what the database holds."""

    def is_idle():
        pending = site.visitor().get("/healthz").json()["owed_seconds"]
        return all(age is None for age in pending.values())

    wait_for(is_idle, "the last work", pause=0.2)
    ledger = json.loads(site.python(LEDGER))
    posts = {pk: [name, deal] for pk, name, deal, _ in ledger["posts"]}
    plays = {pk: (revision, solution.split()) for pk, revision, solution in ledger["plays"]}
    won = {pk for pk, state in crowd.plays.items() if state["status"] == "won"}
    copies = Counter(tuple(win) for _, *win in ledger["posts"])

    def kept(pk, state):
        revision, moves = plays.get(pk, (-1, []))
        told = state["turns"].replace("+", " ").split()
        return revision >= state["revision"] and moves[: len(told)] == told

    lost_posts = sum(posts.get(pk) != whose for pk, whose in crowd.posts.items())
    counts = {
        "posts lost": lost_posts + len(won - set(ledger["posted_plays"])),
        "games with moves lost": sum(not kept(*play) for play in crowd.plays.items()),
        "wins entered twice": sum(count > 1 for count in copies.values()),
    }
    check = site.command("rebuild_standings", "--check", check=False)
    print(
        f"{len(posts):,} posts, {ledger['takes']:,} takes, {len(plays):,} games played; "
        + ", ".join(f"{count} {what}" for what, count in counts.items())
        + f". Rebuild: {check.stdout.strip()}\n"
    )
    found = [*crowd.faults, *(f"{count} {what}" for what, count in counts.items() if count)]
    if check.returncode:
        found.append(f"The rebuild differs: {check.stderr}")
    if not (crowd.posts and won):
        found.append("No load reached the site.")
    return found


def on_postgresql_and_redis(wins, seconds, rounds):
    """Two hosts' worth of web processes and workers, with one beat."""
    with PostgreSQL() as database, Redis() as redis:
        env = SETTINGS | {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        env["FREECELL_SECRET_KEY"] = secrets.token_hex(32)
        with RunningSite(roles=WITHOUT_SOLVER, env=env) as site, site.second_host() as other:
            with Crowd([site.url, other.url], wins) as crowd:
                drill = Drill(site, crowd, seconds)
                inject = drill.inject
                for _ in range(rounds):
                    inject("web workers killed", faults.web_workers_killed(site, other))
                    killing = faults.workers_killed_mid_task(site, other)
                    inject("workers killed mid-task", killing, unnoticed=True)
                    drill.kill_pool_processes(other)
                    inject("Redis stopped", faults.stopped(redis), unnoticed=True)
                    inject("Redis frozen", faults.frozen(redis), unnoticed=True)
                    inject("PostgreSQL crashed", faults.stopped(database), refused=True)
                    inject("PostgreSQL frozen", faults.frozen(database))
            return audit(site, crowd)


def on_sqlite(wins, seconds, rounds):
    env = SETTINGS | {"DATABASE_URL": "", "REDIS_URL": ""}
    with RunningSite(roles=WITHOUT_SOLVER, env=env) as site:
        with Crowd([site.url], wins) as crowd:
            drill = Drill(site, crowd, seconds)
            inject = drill.inject
            for _ in range(rounds):
                inject("web workers killed", faults.web_workers_killed(site))
                drill.kill_pool_processes()
                drill.kill_live_process()
                inject("whole site killed", faults.whole_site_killed(site))
                inject("no room to write", faults.no_room_to_write(site), refused=True)
        return audit(site, crowd)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "--short", action="store_true", help="each fault once for 2 s, not twice for 8"
    )
    seconds, rounds = (2, 1) if parser.parse_args().short else (8, 2)
    wins, found = find_wins(), []
    for title, run in (("PostgreSQL and Redis", on_postgresql_and_redis), ("SQLite", on_sqlite)):
        print(ROW.format(title, "requests", "failed", "slowest", "caught up in"), flush=True)
        found += run(wins, seconds, rounds)
    if found:
        sys.exit("\n".join(["The drill failed:", *found]))
    print("The drill passed.")


if __name__ == "__main__":
    main()
