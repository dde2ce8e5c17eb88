"""What each child of `serve` does. They are forks of one loaded process, and share its memory."""

import asyncio
import gc
import multiprocessing
import os
import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from celery import signals
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management import call_command
from django.core.signals import request_finished
from django.db import close_old_connections, connection, connections
from django.urls import get_resolver
from granian import Granian
from granian.constants import Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from common import timers
from freecell_site.celery import app
from freecell_site.serve import admission, open_files, pool
from freecell_site.serve.supervisor import Child
from ops.postgresql.status import close_if_read_only

ROLES = ("web", "live", "worker", "hints", "solver", "beat")
# A solver process that has ever been larger than this is replaced when its task ends.
SOLVER_RECYCLE_KB = 300_000
# A connection with no request for this long is closed. A proxy must drop its own sooner.
IDLE_CONNECTION_SECONDS = 30


def children(host: str, port: int, live_port: int, only: list[str]) -> list[Child]:
    roles = (
        Child("web", partial(_web, host, port)),
        # Pages reconnect by themselves, and catch up.
        Child("live", partial(_live, host, live_port), grace_seconds=0),
        Child("worker", partial(_work, "default", settings.FREECELL_WORKER_PROCESSES)),
        # A search can't be interrupted, and loses nothing by being killed.
        Child("hints", _hints, grace_seconds=0),
        Child("solver", _solver, grace_seconds=0),
        Child("beat", _beat, grace_seconds=0),
    )
    wanted = [child for child in roles if child.name in only]
    # It is part of the worker's role, so that no list of roles can leave mail unsent.
    if "worker" in only and settings.EMAIL_HOST:
        wanted.append(Child("mail", partial(_work, "mail")))
    return wanted


def demo_filler() -> Child:
    return Child("fill_demo", partial(call_command, "fill_demo"), grace_seconds=0, restarts=False)


def preload() -> None:
    """Import before forking, so that the children share memory, and close connections."""
    # The system checks have run already.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    for module in ("freecell_site.wsgi", "celery.apps.worker", "celery.worker.consumer"):
        import_module(module)
    _ = get_resolver().reverse_dict
    # Keep the database connection from task to task, and check it as a request would.
    app.conf["CELERY_DB_REUSE_MAX"] = 1000
    signals.task_prerun.connect(lambda **_: close_old_connections(), weak=False)
    signals.task_postrun.connect(close_if_read_only)
    request_finished.connect(close_if_read_only)
    app.loader.import_default_modules()
    # With a receiver here, Celery leaves logging as Django set it up.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    connections.close_all()
    # The collector would otherwise write to every object, and so copy every page into each child.
    gc.collect()
    gc.freeze()
    # A request makes thousands of objects that die with it. Collecting among them is wasted.
    gc.set_threshold(20_000)


def _web(host: str, port: int) -> None:
    multiprocessing.set_start_method("fork", force=True)
    if connection.vendor == "postgresql":
        # Only a site on PostgreSQL loads its driver.
        import_module("ops.postgresql.watchdog").install()
    Granian(
        "freecell_site.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        websockets=False,
        workers=settings.FREECELL_WEB_PROCESSES,
        # The one to spare refuses whatever finds the queue full.
        blocking_threads=settings.FREECELL_WEB_THREADS + admission.MOST_WAITING + 1,
        # The defaults stall clients past 1,024 connections.
        backlog=4096,
        backpressure=open_files.connections_allowed(),
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_CONNECTION_SECONDS * 1000),
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {"_granian": {"propagate": True}}},
    ).serve(target_loader=_application, wrap_loader=False)


def _application() -> admission.Admission:
    application = import_module("freecell_site.wsgi").application
    return admission.Admission(application, settings.FREECELL_WEB_THREADS)


def _live(host: str, port: int) -> None:
    server = import_module("freecell_site.live.server")
    asyncio.run(server.serve(host, port, open_files.streams_allowed()))


def _work(
    queue: str, processes: int = 1, warm_up: Callable[..., None] | None = None, **options: Any
) -> None:
    warnings.simplefilter("ignore", SecurityWarning)
    pool.end_worker_when_a_process_is_killed(processes)
    if warm_up:
        signals.worker_process_init.connect(warm_up, weak=False)
    worker = app.Worker(
        hostname=f"{queue}@{os.uname().nodename}",
        queues=[queue],
        pool="prefork",
        concurrency=processes,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        **options,
    )
    worker.start()


def _hints() -> None:
    os.nice(5)
    _work("hints", warm_up=_warm_up)


def _solver() -> None:
    os.nice(19)
    processes = settings.FREECELL_SOLVER_PROCESSES
    _work("solver", processes, prefetch_multiplier=1, max_memory_per_child=SOLVER_RECYCLE_KB)


def _warm_up(**_: Any) -> None:
    import_module("games.solver.fast").warm_up()


def _beat() -> None:
    timers.start_all()
    app.Beat(quiet=True, redirect_stdouts=False).run()
