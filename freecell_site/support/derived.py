"""Comparing stored figures with what they ought to be, and correcting many rows at once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet


@dataclass(frozen=True)
class Difference:
    """`stored` and `right` map the same field names. Either is empty for a missing row."""

    model: type[Model]
    key: int
    stored: Mapping[str, Any]
    right: Mapping[str, Any]

    def __str__(self) -> str:
        row = f"{self.model._meta.verbose_name} {self.key}"
        if not self.stored or not self.right:
            return f"{row} {'should not exist' if self.stored else 'is missing'}"
        return f"{row}: " + ", ".join(
            f"{field} is {self.stored[field]!r} but should be {value!r}"
            for field, value in self.right.items()
            if self.stored[field] != value
        )


def batches(keys: Iterable[int], size: int = 500) -> list[list[int]]:
    """In order, and few enough at a time for one query and one short transaction."""
    ordered = sorted(keys)
    return [ordered[at : at + size] for at in range(0, len(ordered), size)]


def stored(rows: QuerySet[Any], fields: Sequence[str]) -> dict[int, tuple[Any, ...]]:
    return {row[0]: row[1:] for row in rows.values_list("pk", *fields)}


def compare(
    model: type[Model],
    fields: Sequence[str],
    stored: Mapping[int, tuple[Any, ...]],
    right: Mapping[int, tuple[Any, ...]],
) -> list[Difference]:
    """Both mappings go from a primary key to the values of `fields`."""
    return [
        Difference(
            model,
            key,
            dict(zip(fields, stored.get(key, ()), strict=False)),
            dict(zip(fields, right.get(key, ()), strict=False)),
        )
        for key in sorted(stored.keys() | right.keys())
        if stored.get(key) != right.get(key)
    ]


def correct(differences: Sequence[Difference], *, version: str = "") -> None:
    """Store the right values. All the differences come from one call of `compare`.

    `version` names a column that goes up by one in each row that is changed.
    """
    if not differences:
        return
    model = differences[0].model
    rows = model._default_manager
    if surplus := [found.key for found in differences if not found.right]:
        rows.filter(pk__in=surplus).delete()
    rows.bulk_create(
        model(pk=found.key, **found.right) for found in differences if not found.stored
    )
    if changed := [found for found in differences if found.stored and found.right]:
        _update(model, changed, version)


def _update(model: type[Model], changed: Sequence[Difference], version: str) -> None:
    # Django's bulk_update builds a CASE for every row and field, which would dominate a rebuild.
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.fields if field.attname in changed[0].right]
    columns = [
        [field.get_db_prep_save(found.right[field.attname], connection) for found in changed]
        for field in fields
    ] + [[found.key for found in changed]]
    key = model._meta.pk

    def statement(values: Sequence[str], source: str = "") -> str:
        settings = [f'"{field.column}" = {values[at]}' for at, field in enumerate(fields)]
        settings += [f"{version} = {version} + 1"] if version else []
        where = f'"{key.column}" = {values[-1]}'
        return f"UPDATE {model._meta.db_table} SET {', '.join(settings)} {source} WHERE {where}"

    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # Each statement costs it more than each row does.
            names = [f"new_{at}" for at in range(len(columns))]
            arrays = ", ".join(f"%s::{field.db_type(connection)}[]" for field in (*fields, key))
            source = f"FROM unnest({arrays}) AS corrected ({', '.join(names)})"
            cursor.execute(statement(names, source), columns)
        else:
            cursor.executemany(statement(["%s"] * len(columns)), list(zip(*columns, strict=True)))
