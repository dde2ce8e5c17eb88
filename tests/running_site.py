"""The real site, as `serve` runs it, for tests and benchmarks.

    with RunningSite(roles=WITHOUT_SOLVER) as site:
        site.command("rebuild_standings", "--check")

It runs on PostgreSQL and Redis when DATABASE_URL and REDIS_URL are set, in a database and under a
key prefix of its own, and otherwise on SQLite and the file queue.
"""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from tests.database import copy_migrated_sqlite
from tests.visitor import Visitor

ROOT = Path(__file__).resolve().parent.parent
WITHOUT_SOLVER = ("web", "live", "worker", "beat")
PATIENCE_SECONDS = 120


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=PATIENCE_SECONDS, pause=0.05):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(pause)
    return value


def living_processes():
    """The parent and the process group of each process, by its id."""
    listing = subprocess.check_output(["ps", "-Ao", "pid=,ppid=,pgid=,stat="], text=True)
    rows = (line.split() for line in listing.splitlines())
    return {int(pid): (int(up), int(group)) for pid, up, group, state in rows if state[0] != "Z"}


class RunningSite:
    def __init__(
        self, *, roles=None, env=None, arguments=(), program=None, data_dir=None, migrated=False
    ):
        """`env` adds settings; give DATABASE_URL or REDIS_URL as "" to do without that service.

        `roles` are as in `serve --only`. A `data_dir` is used as it is, with the database that
        DATABASE_URL names, and both are left in place. With `migrated`, a site on SQLite starts
        from a copy of an empty database, which is quicker than making one.
        """
        self.scratch = Path(tempfile.mkdtemp(prefix="freecell-site-"))
        self.data_dir = Path(data_dir or self.scratch / "data")
        self.program = program or [sys.executable, str(ROOT / "manage.py")]
        self.launcher = [*self.program, "serve"]
        self.arguments = [*arguments, *(["--only", ",".join(roles)] if roles else [])]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._name = f"freecell_{uuid.uuid4().hex[:12]}"
        ours = ("FREECELL_", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"FREECELL_DATA_DIR": str(self.data_dir), "FREECELL_REDIS_PREFIX": self._name}
        self.env |= env or {}
        self._server = None if data_dir else self.env.get("DATABASE_URL")
        if self._server:
            self._on_the_server(f"CREATE DATABASE {self._name}")
            self.env["DATABASE_URL"] = urlsplit(self._server)._replace(path=self._name).geturl()
        if not data_dir and not program:
            # Collecting takes seconds, so the sites of one checkout share the result.
            shared = ROOT / ".pytest_cache" / "static"
            shared.mkdir(parents=True, exist_ok=True)
            self.data_dir.mkdir()
            (self.data_dir / "static").symlink_to(shared)
            if migrated and not self._server:
                copy_migrated_sqlite(self.data_dir / "site.sqlite3")

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def start(self):
        """Returns once `serve` says that it is up. It may be called again after a stop."""
        starts = self.log().count("Ctrl-C stops")
        with open(self.scratch / "log", "a") as log:
            self.process = subprocess.Popen(
                [*self.launcher, "--port", str(self.port), *self.arguments],
                env=self.env,
                cwd=self.scratch,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def up():
            if self.process.poll() is not None:
                raise RuntimeError(f"serve ended with {self.process.returncode}:\n{self.log()}")
            return self.log().count("Ctrl-C stops") > starts

        wait_for(up, "serve to start")
        return self

    def stop(self, how=signal.SIGTERM):
        """Returns serve's exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_SECONDS)

    def close(self):
        if self.process:
            self.stop()
        if self._server:
            self._on_the_server(f"DROP DATABASE {self._name} WITH (FORCE)")
        if url := self.env.get("REDIS_URL"):
            with contextlib.suppress(redis.RedisError), redis.Redis.from_url(url) as client:
                for key in client.scan_iter(f"{self._name}:*"):
                    client.delete(key)
        shutil.rmtree(self.scratch, ignore_errors=True)

    def log(self):
        path = self.scratch / "log"
        return path.read_text() if path.exists() else ""

    def command(self, *arguments, check=True, env=None, timeout=600):
        """Run a management command against this site. Returns the finished process."""
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.env | (env or {}),
            cwd=self.scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        if check and done.returncode:
            raise RuntimeError(f"{arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done

    def python(self, code):
        """Run code with Django set up for this site, and return what it prints."""
        return self.command("shell", "--no-imports", "-v0", "-c", code).stdout.strip()

    def second_host(self, roles=("web", "worker")):
        """More processes for this site's PostgreSQL and Redis."""
        folder = self.scratch / "second-host"
        folder.mkdir()
        (folder / "static").symlink_to(self.data_dir / "static")
        env = self.env | {"FREECELL_DATA_DIR": str(folder)}
        return RunningSite(roles=roles, env=env, data_dir=folder)

    def visitor(self):
        return Visitor(self.url)

    def pid(self, name):
        """The id of a child of serve: web, live, worker, hints, solver or beat."""
        return self._children()[name]

    def pids(self, name=None):
        """The ids of a child and its own children, or of all the site's processes."""
        groups = {self.pid(name)} if name else set(self._children().values())
        found = [pid for pid, (_, group) in living_processes().items() if group in groups]
        return found if name else [self.process.pid, *found]

    def pool(self, name):
        """The ids of the processes that do a child's work, without the child itself."""
        return set(self.pids(name)) - {self.pid(name)}

    def kill(self, name):
        """Kill a child and its own children outright. `serve` starts another."""
        os.killpg(self.pid(name), signal.SIGKILL)

    def _children(self):
        return json.loads((self.data_dir / "processes.json").read_text())

    def _on_the_server(self, statement):
        with psycopg.connect(self._server, autocommit=True) as server:
            server.execute(statement)
