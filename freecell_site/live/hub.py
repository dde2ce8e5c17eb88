"""Which streams hear which topics. It does no input or output, and is given the time."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from common.live.topics import LIFETIME, Grant, access_topic
from freecell_site.live.changes import Change

Message = dict[str, Any]

# How far a web host's clock may be ahead of this one's without a page missing a change.
CLOCK_MARGIN_SECONDS = 0.25
# A stream that is this far behind is closed, and its page catches up.
MOST_UNSENT = 100
REFUSAL: Message = {"refused": True}


class Stream:
    def __init__(self, grants: Sequence[Grant]) -> None:
        self.player_ids = {grant.player_id for grant in grants if grant.player_id}
        self.access_topics = set(map(access_topic, self.player_ids))
        self.topics = self.access_topics.union(*(grant.topics for grant in grants))
        # None ends it.
        self.unsent: asyncio.Queue[Message | None] = asyncio.Queue()


class Hub:
    def __init__(self) -> None:
        self.streams: set[Stream] = set()
        self._listeners: defaultdict[str, set[Stream]] = defaultdict(set)
        # When each topic's last change was read here, which is never before its commit.
        self._changed_at: dict[str, float] = {}

    def open(self, grants: Sequence[Grant], heard_until: float, now: float) -> Stream:
        """Its first message names the topics that changed while the page wasn't listening."""
        stream = Stream(grants)
        if not (grants and all(self._is_valid(grant, now) for grant in grants)):
            self._refuse(stream)
            return stream
        self.streams.add(stream)
        for topic in stream.topics:
            self._listeners[topic].add(stream)
        missed = {
            topic
            for grant in grants
            for topic in grant.topics
            if self._has_changed(topic, max(grant.issued_at, heard_until))
        }
        self._send(stream, {"now": now, "changed": sorted(missed)})
        return stream

    def close(self, stream: Stream) -> None:
        if stream in self.streams:
            self.streams.remove(stream)
            for topic in stream.topics:
                self._listeners[topic].remove(stream)
                if not self._listeners[topic]:
                    del self._listeners[topic]
        stream.unsent.put_nowait(None)

    def announce(self, changes: Iterable[Change], now: float) -> None:
        """Each stream that hears any of them gets one message."""
        heard: defaultdict[Stream, list[Change]] = defaultdict(list)
        for change in changes:
            self._changed_at[change.topic] = now
            for stream in self._listeners.get(change.topic, ()):
                heard[stream].append(change)
        for stream, news in heard.items():
            changed = {topic for topic, payload in news if payload is None}
            if changed & stream.access_topics:
                self._refuse(stream)
            else:
                payloads = [change for change in news if change.payload is not None]
                self._send(stream, {"now": now, "changed": sorted(changed), "payloads": payloads})

    def forget_old_changes(self, now: float) -> None:
        oldest = now - LIFETIME.total_seconds() - CLOCK_MARGIN_SECONDS
        self._changed_at = {topic: at for topic, at in self._changed_at.items() if at > oldest}

    def player_ids(self) -> set[int]:
        return {pk for stream in self.streams for pk in stream.player_ids}

    def _is_valid(self, grant: Grant, now: float) -> bool:
        if now - grant.issued_at > LIFETIME.total_seconds():
            return False
        return not (
            grant.player_id and self._has_changed(access_topic(grant.player_id), grant.issued_at)
        )

    def _has_changed(self, topic: str, since: float) -> bool:
        return self._changed_at.get(topic, 0) > since - CLOCK_MARGIN_SECONDS

    def _send(self, stream: Stream, message: Message) -> None:
        if stream.unsent.qsize() < MOST_UNSENT:
            stream.unsent.put_nowait(message)
        else:
            self.close(stream)

    def _refuse(self, stream: Stream) -> None:
        stream.unsent.put_nowait(REFUSAL)
        self.close(stream)
