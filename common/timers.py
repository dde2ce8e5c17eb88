"""Work that must be done at its very moment, where a sweep every few seconds would be too late.

Each timer has a thread in the `beat` process. Its work must also be in a sweep, and be harmless
when done twice, since there may be no beat or several.
"""

import logging
import threading
import time
from abc import ABC, abstractmethod
from datetime import datetime
from typing import ClassVar

from django.db import connection
from django.utils import timezone

from common.hooks import Registry

logger = logging.getLogger(__name__)

LEAST_WAIT_SECONDS = 0.02
RETRY_SECONDS = 2


class Timer(ABC):
    # How often it looks for a new deadline. One that is set at least so far ahead is met exactly.
    look_seconds: ClassVar[float]

    @abstractmethod
    def next_due(self) -> datetime | None: ...

    @abstractmethod
    def fire(self) -> None:
        """Do all that is due."""


timers = Registry(Timer)


def step(timer: Timer) -> float:
    """Fire it if it is due, and say how many seconds to wait."""
    due = timer.next_due()
    if due is None:
        return timer.look_seconds
    left = (due - timezone.now()).total_seconds()
    if left > 0:
        return min(left, timer.look_seconds)
    timer.fire()
    return LEAST_WAIT_SECONDS


def start_all() -> None:
    for timer in timers:
        threading.Thread(target=_run, args=[timer], daemon=True).start()


def _run(timer: Timer) -> None:
    while True:
        try:
            wait = step(timer)
        except Exception:
            logger.exception("%s failed, and will try again.", type(timer).__name__)
            connection.close()
            wait = RETRY_SECONDS
        time.sleep(wait)
