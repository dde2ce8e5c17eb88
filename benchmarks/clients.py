"""What a page does on the network, written bare so as to leave the cores to the site."""

import asyncio
import gzip
import html
import json
import re
import time
from collections import Counter, defaultdict
from urllib.parse import urlencode

PATIENCE_SECONDS = 30
TOKEN = "t" * 32
AS_HTMX = "HX-Request: true\r\n"


class Record:
    def __init__(self):
        self.timing = False
        self.seconds = defaultdict(list)
        self.delays = defaultdict(list)  # Times that aren't those of requests.
        self.errors = Counter()
        self.shed = Counter()

    def note_delay(self, kind, seconds):
        if self.timing:
            self.delays[kind].append(seconds)

    def show(self, seconds):
        print(f"{'':18}{'count':>8}{'a second':>10}{'p50 ms':>9}{'p99 ms':>9}{'max ms':>9}")
        requests = ("all requests", [each for times in self.seconds.values() for each in times])
        for kind, times in [*sorted(self.seconds.items()), requests, *self.delays.items()]:
            times.sort()
            marks = (times[int((len(times) - 1) * share)] * 1000 for share in (0.5, 0.99, 1))
            figures = "".join(f"{mark:9.1f}" for mark in marks)
            print(f"{kind:18}{len(times):8}{len(times) / seconds:10.0f}{figures}")
        print(f"shed with a 503: {self.shed.total()}", *self.shed.items())
        print(f"errors: {self.errors.total()}", *self.errors.items())


class Connection:
    """One kept-alive HTTP connection."""

    def __init__(self, port, session, record):
        self.port, self.record, self.streams = port, record, None
        self.headers = (
            f"Host: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\nX-CSRFToken: {TOKEN}\r\n"
            f"Cookie: sessionid={session}; csrftoken={TOKEN}\r\n"
        )

    async def ask(self, kind, path, fields=None, *, due=None, extra=""):
        """The body, or None after an error or a refusal."""
        due, timing = due or time.monotonic(), self.record.timing
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                status, body = await self._ask(path, fields, extra)
        except (OSError, asyncio.IncompleteReadError) as error:
            self.streams, status = None, type(error).__name__
        if timing:
            self.record.seconds[kind].append(time.monotonic() - due)
        if status in ("200", "204", "302"):
            return body
        if status == "503":
            self.record.shed[kind] += 1
        else:
            self.record.errors[f"{kind}: {status}"] += 1
        return None

    async def insist(self, *arguments, **options):
        """As `ask`, but it tries a few more times, as a page or a person would."""
        for _ in range(5):
            if (body := await self.ask(*arguments, **options)) is not None:
                return body
            await asyncio.sleep(2)
        return ""

    async def _ask(self, path, fields, extra):
        if not self.streams or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        method, form = ("GET", "") if fields is None else ("POST", urlencode(fields))
        if fields is not None:
            extra += "Content-Type: application/x-www-form-urlencoded\r\n"
            extra += f"Content-Length: {len(form)}\r\n"
        writer.write(f"{method} {path} HTTP/1.1\r\n{self.headers}{extra}\r\n{form}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = re.search(r"content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1])) if length else b""
        return head[9:12], (gzip.decompress(body) if "encoding: gzip" in head else body).decode()


def parts_of(page):
    """Each live part's setup, by its id."""
    found = re.findall(r'id="([\w-]+)" data-live="([^"]+)"', page)
    return {name: json.loads(html.unescape(setup)) for name, setup in found}


def stream_address(page):
    """The port and the path of a page's stream."""
    grants = [("grant", part["grant"]) for part in parts_of(page).values()]
    return int(re.search(r'data-port="(\d+)"', page)[1]), f"/live/?{urlencode(grants)}"


async def listen(page, on_message):
    """Hold that page's stream until it ends or this is cancelled."""
    port, path = stream_address(page)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        while line := await reader.readline():
            if line.startswith(b"data: "):
                on_message(json.loads(line[6:]))
    finally:
        writer.close()
