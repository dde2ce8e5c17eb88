"""Searching a range of deals on several cores, within one memory limit.

Compiled code releases the GIL, so threads are enough, and they share one copy of it.
"""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from games.solver.limits import Checkpoint

Result = TypeVar("Result")

# How many later deals may be begun while the output waits for a slow one.
LOOKAHEAD = 2_000


class _OutOfRoomError(Exception):
    """The searches together have passed the limit, and this isn't the largest."""


class _StoppedError(Exception):
    pass


class SharedMemoryLimit:
    """Any one search may grow to the whole limit, so its result is the same as if it ran alone.

    When the searches together pass the limit, smaller ones give up their memory, and begin again
    once the largest has finished.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: dict[int, int] = {}
        self._changed = threading.Condition()
        self._is_stopped = False

    def run(self, search: Callable[[int, Checkpoint], Result], deal: int) -> Result:
        while True:
            if self._is_stopped:
                raise _StoppedError
            try:
                return search(deal, lambda held: self._report(deal, held))
            except _OutOfRoomError as error:
                (largest,) = error.args
            finally:
                with self._changed:
                    self._held.pop(deal, None)
                    self._changed.notify_all()
            with self._changed:
                while largest in self._held:
                    self._changed.wait()

    def stop(self) -> None:
        """Make every search end at its next checkpoint."""
        self._is_stopped = True

    def _report(self, deal: int, held: int) -> None:
        if self._is_stopped:
            raise _StoppedError
        with self._changed:
            self._held[deal] = held
            largest = max(self._held, key=self._held.__getitem__)
            if deal != largest and sum(self._held.values()) > self._limit:
                raise _OutOfRoomError(largest)


def in_order(
    search: Callable[[int, Checkpoint], Result], deals: Iterable[int], *, jobs: int, memory: int
) -> Generator[Result, None, None]:
    """Each deal's result, in order. Close the iterator to stop the searches."""
    shared, waiting = SharedMemoryLimit(memory), iter(deals)
    begun: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(jobs)
    try:
        while True:
            for deal in islice(waiting, LOOKAHEAD - len(begun)):
                begun.append(pool.submit(shared.run, search, deal))
            if not begun:
                return
            yield begun.popleft().result()
    finally:
        shared.stop()
        pool.shutdown(cancel_futures=True)
