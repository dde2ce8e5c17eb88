"""Reading and writing one row with SQL that is put together once.

The ORM spends several times longer building such a query than the database spends answering it.
That is felt only by the few queries that run for every move, and only they should come here.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row", bound=models.Model)


def get(model: type[Row], *, lock: bool = False, **equal: int | str) -> Row | None:
    """The row whose columns have these values. They must be unique together."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, converters = _select(model, tuple(equal), lock)
    with connection.cursor() as cursor:
        cursor.execute(sql, list(equal.values()))
        found = cursor.fetchone()
    if found is None:
        return None
    values = list(found)
    for at, convert, column in converters:
        values[at] = convert(values[at], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, _names(model), values)


def lock(row: models.Model) -> None:
    """Inside a transaction: bring the row's own fields up to date, and keep other writers off."""
    model = type(row)
    fresh = get(model, lock=True, **{str(model._meta.pk.column): row.pk})
    if fresh is None:
        raise model.DoesNotExist  # type: ignore[attr-defined]
    for name in _names(model):
        setattr(row, name, getattr(fresh, name))


def save(row: models.Model, names: Sequence[str]) -> None:
    """As `row.save(update_fields=names)`, for plain values, and with no signals."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(row), tuple(names))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values, row.pk])


@cache
def _names(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _select(
    model: type[models.Model], columns: tuple[str, ...], lock: bool
) -> tuple[str, list[tuple[int, Callable[..., Any], Any]]]:
    connection, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    fields = model._meta.concrete_fields
    listed = ", ".join(f'"{field.column}"' for field in fields)
    where = " AND ".join(f'"{table}"."{column}" = %s' for column in columns)
    ending = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    converters = [
        (at, convert, column)
        for at, column in enumerate(field.get_col(table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    return f'SELECT {listed} FROM "{table}" WHERE {where}{ending}', converters


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = f'"{model._meta.pk.column}" = %s'
    return f'UPDATE "{model._meta.db_table}" SET {settings} WHERE {where}', fields
