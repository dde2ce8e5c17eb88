"""Rows streamed between PostgreSQL and a SQLite file, in the forms in which Django stores them."""

import sqlite3
from pathlib import Path

import psycopg
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from ops.backups import files

# How to read a column of each type for SQLite. Going back, PostgreSQL parses all of these itself.
AS_IN_SQLITE = {
    **dict.fromkeys(("int2", "int4", "int8", "float8", "text", "varchar", "bytea"), "{}"),
    **dict.fromkeys(("date", "time", "jsonb"), "{}::text"),
    "bool": "{}::int",
    "inet": "host({})",
    "timestamptz": "replace(to_char({}, 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')",
    "uuid": "replace({}::text, '-', '')",
}
_ROWS_AT_A_TIME = 2000
_quoted = connection.ops.quote_name


def dump(copy: Path) -> None:
    """One consistent moment of the database, without holding up a running site."""
    _create_matching_schema(copy)
    with files.opened(copy) as file, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        file.execute("BEGIN")
        for table in _tables(file):
            columns = _columns(cursor, table)
            forms = ", ".join(AS_IN_SQLITE[kind].format(name) for name, kind in columns.items())
            marks = ", ".join("?" * len(columns))
            insert = f"INSERT INTO {_quoted(table)} ({', '.join(columns)}) VALUES ({marks})"
            file.execute(f"DELETE FROM {_quoted(table)}")
            with connection.connection.cursor("backup") as rows:
                rows.itersize = _ROWS_AT_A_TIME
                file.executemany(insert, rows.execute(f"SELECT {forms} FROM {_quoted(table)}"))
            # The ids of deleted rows must not be given out again.
            for sequence in _sequences(cursor, table):
                cursor.execute(f"SELECT last_value - (NOT is_called)::int FROM {sequence}")
                [last] = cursor.fetchone()
                file.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
                file.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last])
        file.execute("COMMIT")


def load(copy: Path) -> None:
    """Replace everything in the database with the file's rows, or else change nothing."""
    files.refuse_later_release(MigrationLoader(connection))
    call_command("migrate", interactive=False, verbosity=0)
    with files.opened(copy) as file, transaction.atomic(), connection.cursor() as cursor:
        tables = _tables(file)
        _empty(cursor, [_quoted(table) for table in tables])
        for table in tables:
            _copy_in(cursor, file, table)
        connection.check_constraints()
        # Last, since a rollback doesn't undo it.
        last_ids = dict(file.execute("SELECT name, seq FROM sqlite_sequence"))
        for table in tables:
            for sequence in _sequences(cursor, table):
                cursor.execute(
                    "SELECT setval(%s, %s, false)", [sequence, last_ids.get(table, 0) + 1]
                )
        cursor.execute(f"ANALYZE {', '.join(map(_quoted, tables))}")


def _create_matching_schema(copy: Path) -> None:
    """The server may be behind this release, as when a backup comes just before an upgrade."""
    server = MigrationLoader(connection)
    files.refuse_later_release(server)
    if not server.applied_migrations:
        raise CommandError("There is no site in the database that DATABASE_URL names.")
    with files.as_django_database(copy) as database:
        executor = MigrationExecutor(database)
        whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
        done = [
            step for step in whole if (step[0].app_label, step[0].name) in server.applied_migrations
        ]
        executor.migrate(targets=None, plan=done)


def _empty(cursor: CursorWrapper, tables: list[str]) -> None:
    # The audit log's triggers would refuse the deletion.
    for table in tables:
        cursor.execute(f"ALTER TABLE {table} DISABLE TRIGGER USER")
    cursor.execute(f"TRUNCATE {', '.join(tables)}")
    for table in tables:
        cursor.execute(f"ALTER TABLE {table} ENABLE TRIGGER USER")


def _copy_in(cursor: CursorWrapper, file: sqlite3.Connection, table: str) -> None:
    columns = ", ".join(_columns(cursor, table))
    try:
        with cursor.cursor.copy(f"COPY {_quoted(table)} ({columns}) FROM STDIN") as stream:
            for row in file.execute(f"SELECT {columns} FROM {_quoted(table)}"):
                stream.write_row(row)
    except (psycopg.DataError, psycopg.IntegrityError) as error:
        raise CommandError(
            f"PostgreSQL refused a row of {table}, so nothing changed: {error}"
        ) from None


def _tables(file: sqlite3.Connection) -> list[str]:
    names = (name for [name] in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))
    return [name for name in names if not name.startswith(("sqlite_", "django_migrations"))]


def _columns(cursor: CursorWrapper, table: str) -> dict[str, str]:
    """The type of each column, by its quoted name."""
    cursor.execute(
        "SELECT column_name, udt_name FROM information_schema.columns "
        "WHERE table_schema = current_schema() AND table_name = %s AND is_generated = 'NEVER'",
        [table],
    )
    return {_quoted(name): kind for name, kind in cursor.fetchall()}


def _sequences(cursor: CursorWrapper, table: str) -> list[str]:
    return [
        _quoted(found["name"]) for found in connection.introspection.get_sequences(cursor, table)
    ]
