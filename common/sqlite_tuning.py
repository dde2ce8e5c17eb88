"""Keeping races quick on SQLite, whose one write lock is what limits them.

SQLite has one writer at a time, so an fsync at each commit would limit the whole site to a few
hundred moves a second. Only a power cut can lose a commit made without one, never a killed process,
and the racer's next request holds the whole game again. Any ordinary commit syncs those before it.
"""

import fcntl
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

SYNCHRONOUS_NORMAL = 1
# A request that has waited this long goes ahead without the lock, since its holder must be stuck.
LOCK_TIMEOUT_SECONDS = 0.25

_request_lock = threading.Lock()


@contextmanager
def serialize_requests() -> Iterator[None]:
    """On SQLite, handle one such request at a time in each process. It also decorates a view.

    A thread releases the GIL at each SQL statement. If other threads are busy, it waits to get the
    GIL back while it holds SQLite's write lock, and every writer on the site queues behind it.
    """
    acquired = connection.vendor == "sqlite" and _request_lock.acquire(timeout=LOCK_TIMEOUT_SECONDS)
    if not acquired:
        yield
        return
    try:
        with _queue_for_writes():
            yield
    finally:
        _request_lock.release()


@contextmanager
def _queue_for_writes() -> Iterator[None]:
    """From its first transaction on, a request keeps those of other processes waiting.

    SQLite would too, but by sleeping for longer and longer while its lock stands free. With this
    file lock, the kernel wakes the next writer at once.
    """
    with open(f"{connection.settings_dict['NAME']}-queue", "ab", buffering=0) as queue:

        def wait_to_begin(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
            if sql == "BEGIN IMMEDIATE":
                fcntl.flock(queue, fcntl.LOCK_EX)
            return execute(sql, *arguments)

        with connection.execute_wrapper(wait_to_begin):
            yield


@contextmanager
def without_fsync() -> Iterator[None]:
    """Commit without waiting for the disk. It does nothing on PostgreSQL, which groups commits."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    sqlite = connection.connection
    (usual,) = sqlite.execute("PRAGMA synchronous").fetchone()
    sqlite.execute(f"PRAGMA synchronous={min(usual, SYNCHRONOUS_NORMAL)}")
    try:
        yield
    finally:
        sqlite.execute(f"PRAGMA synchronous={usual}")
