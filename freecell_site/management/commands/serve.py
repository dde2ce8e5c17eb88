import logging
import os
import shlex
import socket
import sys
import time
from argparse import ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from common.live import address
from freecell_site.serve import open_files, prepare, roles, startup_warnings
from freecell_site.serve.supervisor import Supervisor
from ops import data_folder, static_files

logger = logging.getLogger(__name__)

START_SECONDS = 60


def port_number(text: str) -> int:
    if not 1 <= int(text) <= 65535:
        raise ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def role_names(text: str) -> list[str]:
    if unknown := set(text.split(",")) - set(roles.ROLES):
        raise ArgumentTypeError(f"{min(unknown)!r} isn't one of {', '.join(roles.ROLES)}")
    return text.split(",")


class Command(BaseCommand):
    help = "Run the whole site: the web server, live updates, the workers and beat."

    def add_arguments(self, parser: CommandParser) -> None:
        # `cli.main` looks for --demo, spelt in full, before the settings are read.
        parser.allow_abbrev = False
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
        parser.add_argument(
            "--live-port", type=port_number, help="for live updates; default: the port plus 10000"
        )
        parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
        parser.add_argument(
            "--only",
            type=role_names,
            default=roles.ROLES,
            metavar="ROLES",
            help=f"run only some of {','.join(roles.ROLES)}",
        )
        parser.add_argument(
            "--demo", action="store_true", help="run a separate site, with simulated players"
        )

    def handle(
        self, *, host: str, port: int, live_port: int | None, only: list[str], demo: bool, **_: Any
    ) -> None:
        open_files.raise_limit()
        try:
            with data_folder.claim():
                if "web" in only:
                    host = prepare.free_address(host, port)
                elif "live" in only:
                    host = prepare.free_address(host, 0)
                if "live" in only:
                    live_port = prepare.live_port(host, port, live_port)
                    if not (settings.FREECELL_PROXY_COUNT or settings.SECURE_SSL_REDIRECT):
                        address.send_browsers_to(live_port)
                prepare.prepare_database(self._say)
                found = list(startup_warnings.for_database())
                if "web" in only:
                    static_files.collect_if_changed()
                    found += startup_warnings.for_web_server(host)
                for warning in found:
                    logger.warning(warning)
                roles.preload()
                self._supervise(host, port, live_port or 0, only, demo)
        except KeyboardInterrupt:
            sys.exit(130)

    def _supervise(self, host: str, port: int, live_port: int, only: list[str], demo: bool) -> None:
        supervisor = Supervisor(settings.FREECELL_DATA_DIR / "processes.json")
        supervisor.add(roles.children(host, port, live_port, only))
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        deadline = time.monotonic() + START_SECONDS
        try:
            if "web" not in only:
                self._say(f"Running {', '.join(only)}. Ctrl-C stops it.")
            elif supervisor.watch(until=lambda: _listening(local, port, deadline)):
                self._welcome(f"[{local}]" if ":" in local else local, port)
            if demo:
                supervisor.add([roles.demo_filler()])
            supervisor.watch()
        finally:
            supervisor.stop()

    def _welcome(self, host: str, port: int) -> None:
        program = [sys.executable, sys.argv[0]] if sys.argv[0].endswith(".py") else [sys.argv[0]]
        command = shlex.join(path.removeprefix(os.getcwd() + os.sep) for path in program)
        if os.environ.get("FREECELL_DATA_DIR"):
            command = f"FREECELL_DATA_DIR={shlex.quote(str(settings.FREECELL_DATA_DIR))} {command}"
        self._say(
            f"{settings.FREECELL_SITE_NAME} is at http://{host}:{port}/\n"
            f"To make a moderator, sign up there and run: {command} make_moderator NAME\n"
            "Ctrl-C stops the site."
        )

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _listening(host: str, port: int, deadline: float) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        if time.monotonic() > deadline:
            raise CommandError(f"The web server didn't start in {START_SECONDS} s.") from None
        return False
    return True
