"""Transactions that must take turns, on either database."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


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
