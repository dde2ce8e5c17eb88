"""The drill's faults. Each context manager breaks something, and repairs it on exit."""

import json
import os
import resource
import signal
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import psycopg

from benchmarks.clients import stream_address
from tests.running_site import wait_for

WORKER_IS_WRITING = """
    SELECT 1 FROM pg_stat_activity
    WHERE application_name = 'freecell worker' AND backend_xid IS NOT NULL
"""


@contextmanager
def web_workers_killed(*sites):
    for site in sites:
        for pid in site.pool("web"):
            os.kill(pid, signal.SIGKILL)
    yield


@contextmanager
def workers_killed_mid_task(*sites):
    """The workers are paused again and again, until one is caught with uncommitted writes."""
    groups = [site.pid("worker") for site in sites]

    def signal_all(number):
        for group in groups:
            os.killpg(group, number)

    def caught():
        if not database.execute(WORKER_IS_WRITING).fetchone():
            return False
        signal_all(signal.SIGSTOP)
        time.sleep(0.05)  # A COMMIT may be on its way.
        writing = database.execute(WORKER_IS_WRITING).fetchone()
        signal_all(signal.SIGKILL if writing else signal.SIGCONT)
        return writing

    with psycopg.connect(sites[0].env["DATABASE_URL"], autocommit=True) as database:
        wait_for(caught, "a worker to be writing", pause=0.002)
    yield


@contextmanager
def idle_pool_processes_killed(*sites):
    """On the file queue, an idle one holds a lock that its replacement would need."""
    for site in sites:
        for pid in site.pool("worker"):
            wait_for(lambda pid=pid: _is_idle(pid), "a pool process to be idle", pause=0.002)
            os.kill(pid, signal.SIGKILL)
    yield


def _is_idle(pid):
    """Asleep at ten looks running, which a process that is waiting for the database seldom is."""
    for _ in range(10):
        if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "S":
            return False
        time.sleep(0.005)
    return True


def first_message(page):
    """That of a new stream for the page, or None while there is none to be had."""
    port, path = stream_address(page)
    with suppress(OSError), urlopen(f"http://127.0.0.1:{port}{path}", timeout=2) as stream:
        return json.loads(stream.readline().removeprefix(b"data: "))
    return None


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


@contextmanager
def frozen(service):
    service.freeze()
    try:
        yield
    finally:
        service.thaw()


@contextmanager
def whole_site_killed(site):
    for pid in site.pids():
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    site.process.wait()
    yield
    site.start()


@contextmanager
def no_room_to_write(site):
    """A limit of no bytes on the site's files stands in for a full disk, and needs no root."""

    def limit(size):
        for pid in site.pids():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(0)
    try:
        yield
    finally:
        limit(resource.RLIM_INFINITY)
