"""Background jobs. Pending work is recorded in the database, so a lost message is only a delay.

A sweep is a periodic task that looks for pending work.
"""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any, Literal

from celery import Task
from celery import current_app as app
from django.db import transaction
from django.utils.module_loading import import_string

from common.circuit_breaker import CircuitBreaker

logger = logging.getLogger(__name__)
_breaker = CircuitBreaker()
_routes: dict[str, dict[str, str]] = {}
app.conf.task_routes = [lambda name, *_, **__: dict(_routes.get(name, {}))]

# Standings and deadlines never wait behind the solver, nor a hint behind a proof, nor anything
# behind a mail server.
Queue = Literal["default", "solver", "hints", "mail"]


class _Job(Task):
    """Skips the sweeps that piled up behind a stopped or busy worker.

    Celery's `expires` would compare beat's clock with the worker's, and drop every sweep if the
    two were some seconds apart. This looks at the worker's own clock alone.
    """

    next_sweep_at = float("-inf")

    def __call__(self, *arguments: Any, **keywords: Any) -> None:
        if every := (self.request.headers or {}).get("sweep_every"):
            if monotonic() < self.next_sweep_at:
                return
            self.next_sweep_at = monotonic() + every / 2
        super().__call__(*arguments, **keywords)


def job(
    *, every: float | None = None, queue: Queue = "default", time_limit: int = 120
) -> Callable[[Callable[..., None]], Any]:
    """Make a Celery task, which beat also sends at its start and `every` so many seconds."""

    def register(function: Callable[..., None]) -> Any:
        name = f"{function.__module__}.{function.__name__}"
        _routes[name] = {"queue": queue}
        if every:
            options = {"headers": {"sweep_every": every}}
            app.conf.beat_schedule[name] = {"task": name, "schedule": every, "options": options}
        return app.task(name=name, base=_Job, time_limit=time_limit)(function)

    return register


def enqueue_on_commit(task_name: str, *arguments: int | str) -> None:
    """Queue a task once the transaction commits. If the queue is down, a sweep does the work."""
    transaction.on_commit(lambda: enqueue(task_name, *arguments))


def enqueue(task_name: str, *arguments: int | str, **options: Any) -> bool:
    """Queue a task now, with any of Celery's `apply_async` options, and say whether that worked."""
    task = import_string(task_name)
    if app.conf.task_always_eager:
        task.apply_async(arguments, **options)
        return True
    if not _breaker.allows():
        return False
    try:
        task.apply_async(arguments, **options)
    except Exception as error:
        if _breaker.failed():
            logger.warning("The queue is down, so work waits for a sweep: %s", error)
        return False
    if _breaker.worked():
        logger.info("The queue is back.")
    return True
