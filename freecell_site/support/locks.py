"""Transactions that must take turns, on either database."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# Whoever needs both takes them in this order.
CHAMPIONSHIP, CLUB = "championship", "club"


@contextmanager
def hold(name: str) -> Iterator[None]:
    """A transaction that no other with this name overlaps. It may be nested.

    SQLite needs no more than the transaction, since an IMMEDIATE one excludes all other writers.
    On PostgreSQL the lock lasts until the outermost transaction ends.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads that all see the same moment, and hold up no writer."""
    if connection.in_atomic_block:
        yield
        return
    begin = (
        "BEGIN ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else "BEGIN"
    )
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
