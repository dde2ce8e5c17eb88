"""Locks, on either database, and the one order in which they are taken.

    championship, club, proofs, accounts (by name), a game's, team's or event's row, players' rows

A transaction may skip any of them, but takes none while it holds a later one, so two transactions
can't deadlock. A player's row is locked by any UPDATE of it, and a transaction updates several
only under the championship's lock. There is one exception, which is safe because a move in a frame
locks nothing after its game: the holder of the club's lock may close a frame's games at any point.
"""

import time
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

from django.db import connection, models, transaction

CHAMPIONSHIP, CLUB, PROOFS, ACCOUNT, _ROW = _ORDER = (
    "championship",
    "club",
    "proofs",
    "account",
    "row",
)
# A writer that finds SQLite busy sleeps for up to 100 ms before it looks again.
PAUSE_SECONDS = 0.11

Row = TypeVar("Row", bound=models.Model)

_held: ContextVar[tuple[tuple[int, str], ...]] = ContextVar("held_locks", default=())


@contextmanager
def hold(kind: str, name: str = "") -> Iterator[None]:
    """A transaction that no other with this kind and name overlaps. It may be nested.

    SQLite needs no more than the transaction, since an IMMEDIATE one excludes all other writers.
    On PostgreSQL the lock lasts until the outermost transaction ends.
    """
    with _in_order(kind, name), transaction.atomic():
        if connection.vendor == "postgresql":
            key = zlib.crc32(f"{kind}{name}".encode())
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])
        yield


@contextmanager
def hold_row(row: models.Model) -> Iterator[None]:
    """A transaction in which the row is up to date, and no other can change it."""
    with _in_order(_ROW, ""), transaction.atomic():
        locked = read_row(type(row), row.pk, for_update=True)
        for field in row._meta.concrete_fields:
            setattr(row, field.attname, getattr(locked, field.attname))
        yield


def read_row(model: type[Row], pk: int, *, for_update: bool = False) -> Row:
    """As `get(pk=pk)`, in half the time, since the SQL is built once. A move does this twice."""
    locks_rows = for_update and connection.features.has_select_for_update
    for row in model._default_manager.raw(_select(model, locks_rows), [pk]):
        return row
    raise model.DoesNotExist  # type: ignore[attr-defined]


@cache
def _select(model: type[models.Model], for_update: bool) -> str:
    meta, quote = model._meta, connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in meta.concrete_fields)
    query = f"SELECT {columns} FROM {quote(meta.db_table)} WHERE {quote(str(meta.pk.column))} = %s"
    return f"{query} FOR UPDATE" if for_update else query


@contextmanager
def _in_order(kind: str, name: str) -> Iterator[None]:
    """A lock taken out of order gives a warning, which the tests treat as an error."""
    lock, held = (_ORDER.index(kind), name), _held.get()
    if lock not in held and any(lock < other for other in held):
        later = _ORDER[max(held)[0]]
        warnings.warn(f"The {kind} lock was taken after the {later} lock.", RuntimeWarning, 5)
    token = _held.set((*held, lock))
    try:
        yield
    finally:
        _held.reset(token)


def pause_for_other_writers() -> None:
    """Call this between the transactions of a long job. SQLite has no queue for its write lock."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)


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
