"""Keeping races quick on SQLite, whose one write lock is what limits them.

SQLite has one writer at a time, so an fsync at each commit would limit the whole site to a few
hundred moves a second. Only a power cut can lose a commit made without one, never a killed process,
and the racer's next request holds the whole game again. Any ordinary commit syncs those before it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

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
    try:
        yield
    finally:
        if acquired:
            _request_lock.release()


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
