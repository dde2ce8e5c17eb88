"""Checking the port and migrating the database. A failure is one line that names its cause."""

import errno
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from common import hooks

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 617
_LIVE_PORT_OFFSET = 10_000
_LAST_PORT = 65_535


def free_address(host: str, port: int, option: str = "--port") -> str:
    """The host as a number, for granian, which would share a busy port with another granian."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.socket(family, kind) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with {option}.") from None
        raise CommandError(f"Can't listen on {host}, port {port}: {error}") from None
    return str(address[0])


def live_port(host: str, web_port: int, given: int | None) -> int:
    """One that wasn't asked for never stops the start: any free port will do without a proxy."""
    usual = web_port + _LIVE_PORT_OFFSET
    port = given or (usual if usual <= _LAST_PORT else web_port - _LIVE_PORT_OFFSET)
    try:
        free_address(host, port, "--live-port")
    except CommandError:
        if given:
            raise
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, 0), family=family) as probe:
            taken, port = port, probe.getsockname()[1]
        logger.warning("Port %d is in use, so live updates are on port %d.", taken, port)
    return port


def prepare_database(say: Callable[[str], None]) -> None:
    with _migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            say("Setting up the database…")
            call_command("migrate", interactive=False, verbosity=0)
        with transaction.atomic():
            for app in hooks.maintenance:
                app.prepare_site()


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Migrations run in transactions of their own, so the lock is the connection's."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()
