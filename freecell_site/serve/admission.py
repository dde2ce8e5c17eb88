"""The queue in front of a web process's threads, which sheds load when it grows too long.

granian's own queue has no limit, and doesn't say how long a request has been in it. So granian is
given many threads, which do nothing but wait here for one of the few that run Django.
"""

import io
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore
from typing import Any

from django.db import connections
from django.utils import timezone

from common.middleware import ARRIVED_AT
from ops import errors

Environ = dict[str, Any]
Application = Callable[[Environ, Callable[..., Any]], Any]

# In each process. A request that finds this many waiting is refused at once.
MOST_WAITING = 384
# A request that has waited this long is refused. A live part's is the first to be, since its page
# still works and asks again.
PATIENCE_SECONDS = 5.0
PART_PATIENCE_SECONDS = 1.0
# A body up to this size, as that of any move is, is read before the request joins the queue.
SMALL_BODY_BYTES = 65_536


class Admission:
    def __init__(self, application: Application, threads: int) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(threads, "django")
        self._places = Semaphore(threads + MOST_WAITING)

    def __call__(self, environ: Environ, start_response: Callable[..., Any]) -> Iterable[bytes]:
        if not self._places.acquire(blocking=False):
            return _refuse(environ, start_response)
        try:
            _note_arrival(environ)
            is_part = environ["REQUEST_METHOD"] == "GET" and "HTTP_HX_REQUEST" in environ
            deadline = time.monotonic() + (PART_PATIENCE_SECONDS if is_part else PATIENCE_SECONDS)
            return self._threads.submit(self._answer, environ, start_response, deadline).result()
        finally:
            self._places.release()

    def _answer(
        self, environ: Environ, start_response: Callable[..., Any], deadline: float
    ) -> Iterable[bytes]:
        # A monitor needs the real answer, however late.
        if time.monotonic() > deadline and environ["PATH_INFO"] != "/healthz":
            return _refuse(environ, start_response)
        response = self._application(environ, start_response)
        if response.streaming:
            return _stream(response)
        try:
            return [response.content]
        finally:
            response.close()


def _note_arrival(environ: Environ) -> None:
    """So that time in the queue doesn't count against a deadline. Time spent uploading does."""
    length = environ.get("CONTENT_LENGTH", "")
    if length.isdecimal() and int(length) <= SMALL_BODY_BYTES:
        environ["wsgi.input"] = io.BytesIO(environ["wsgi.input"].read(int(length)))
        environ[ARRIVED_AT] = timezone.now()


def _stream(response: Any) -> Iterator[bytes]:
    """This runs in one of granian's threads, which must not be left with a connection each."""
    try:
        yield from response
    finally:
        response.close()
        connections.close_all()


def _refuse(environ: Environ, start_response: Callable[..., Any]) -> list[bytes]:
    response = errors.overloaded(environ)
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [response.content]
