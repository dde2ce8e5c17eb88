"""The process: granian serves the streams, while two threads talk to the database."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable

from django.db import Error as DatabaseError
from django.db import connection
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.embed import Server

from freecell_site.live.asgi import Application
from freecell_site.live.changes import Change, ChangeReader
from freecell_site.live.hub import Hub
from players import presence

logger = logging.getLogger(__name__)

READ_SECONDS = 0.1
PRESENCE_SECONDS = 2
RETRY_SECONDS = 1
FORGET_SECONDS = 60


async def serve(host: str, port: int, most_streams: int) -> None:
    hub, reader, loop = Hub(), ChangeReader(), asyncio.get_running_loop()
    recorder = presence.Recorder()
    # Before any page connects, so that each can be told what it missed.
    hub.announce(await asyncio.to_thread(_first_read, reader), time.time())

    def pass_on_changes() -> None:
        if changes := reader.read():
            loop.call_soon_threadsafe(lambda: hub.announce(changes, time.time()))

    async def connected_players() -> set[int]:
        return hub.player_ids()

    def record_presence() -> None:
        recorder.record(asyncio.run_coroutine_threadsafe(connected_players(), loop).result())

    server = Server(
        Application(hub),
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        backlog=4096,
        backpressure=most_streams,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {"_granian": {"propagate": True}}},
    )
    threads = [_repeat(pass_on_changes, READ_SECONDS), _repeat(record_presence, PRESENCE_SECONDS)]
    serving = asyncio.create_task(server.serve())
    # If any of the three ends, so does the process, and `serve` starts another.
    while not serving.done() and all(thread.is_alive() for thread in threads):
        hub.forget_old_changes(time.time())
        await asyncio.wait([serving], timeout=FORGET_SECONDS)


def _first_read(reader: ChangeReader) -> list[Change]:
    try:
        return reader.read()
    finally:
        connection.close()


def _repeat(work: Callable[[], None], seconds: float) -> threading.Thread:
    def run() -> None:
        is_failing = False
        while True:
            try:
                work()
                is_failing = False
            except DatabaseError as error:
                if not is_failing:
                    logger.warning("Live updates wait for the database: %s", error)
                is_failing = True
                connection.close()
            time.sleep(RETRY_SECONDS if is_failing else seconds)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
