"""Server-sent events: `GET /live/?grant=…&grant=…&since=SECONDS`. It reads no cookie."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs

from django.core.signing import BadSignature

from common.live import address
from common.live.topics import Grant
from freecell_site.live.hub import Hub, Message, Stream

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

MOST_GRANTS = 8
# nginx closes a stream that is quiet for a minute. connection.js gives up on one soon after that.
KEEP_ALIVE_SECONDS = 45
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
    # With no proxy, the page comes from another port.
    (b"access-control-allow-origin", b"*"),
]


class Application:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        if (scope["method"], scope["path"]) != ("GET", address.PATH):
            await send({"type": "http.response.start", "status": 404, "headers": []})
            await send({"type": "http.response.body", "body": b""})
            return
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        stream = self.hub.open(*_read_query(scope["query_string"]), time.time())
        watcher = asyncio.create_task(self._close_on_disconnect(stream, receive))
        try:
            while message := await _next_message(stream):
                body = f"data: {json.dumps(message)}\n\n".encode()
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            watcher.cancel()
            self.hub.close(stream)

    async def _close_on_disconnect(self, stream: Stream, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.hub.close(stream)


def _read_query(query_string: bytes) -> tuple[list[Grant], float]:
    """No grants, if any part of it is wrong."""
    try:
        fields = parse_qs(query_string.decode(), max_num_fields=MOST_GRANTS + 1)
        grants = [Grant.read(each) for each in fields.get("grant", ())]
        return grants, float(fields.get("since", ["0"])[0])
    except (BadSignature, ValueError):
        return [], 0


async def _next_message(stream: Stream) -> Message | None:
    try:
        async with asyncio.timeout(KEEP_ALIVE_SECONDS):
            return await stream.unsent.get()
    except TimeoutError:
        return {"now": time.time()}
