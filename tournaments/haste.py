"""Saving a racer's move without waiting for the disk.

SQLite's writers take turns, so a wait for the disk at each commit would limit the whole site to a
few hundred moves a second. Only a power cut can lose such a commit, never a killed process, and
the racer's next delivery holds the whole game again. Any ordinary commit flushes those before it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

NORMAL = 1


@contextmanager
def unflushed() -> Iterator[None]:
    """PostgreSQL's writers share their flushes, so there it changes nothing."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    sqlite = connection.connection
    (usual,) = sqlite.execute("PRAGMA synchronous").fetchone()
    sqlite.execute(f"PRAGMA synchronous={min(usual, NORMAL)}")
    try:
        yield
    finally:
        sqlite.execute(f"PRAGMA synchronous={usual}")
