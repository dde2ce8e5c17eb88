"""Past its capacity, a web process refuses requests instead of queueing them."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import HttpResponse

from freecell_site.serve import admission


@pytest.mark.parametrize("limit", ["MOST_WAITING", "PATIENCE_SECONDS"])
def test_a_request_that_cannot_be_served_soon_gets_a_503(monkeypatch, limit):
    monkeypatch.setattr(admission, limit, 0 if limit == "MOST_WAITING" else 0.2)
    busy, done, statuses = threading.Event(), threading.Event(), []

    def slow(environ, start_response):
        busy.set()
        done.wait(0.5 if limit == "PATIENCE_SECONDS" else 20)
        start_response("200 OK", [])
        return HttpResponse()

    def ask():
        environ = {"REQUEST_METHOD": "GET", "PATH_INFO": "/", "wsgi.input": io.BytesIO()}
        return queue(environ, lambda status, headers: statuses.append((status[:3], dict(headers))))

    queue = admission.Admission(slow, threads=1)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(ask)
        assert busy.wait(20)
        ask()
        done.set()
    assert sorted(status for status, _ in statuses) == ["200", "503"]
    assert "Retry-After" in dict(statuses)["503"]
