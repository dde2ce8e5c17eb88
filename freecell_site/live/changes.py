"""Reading each change once, in one query however many pages listen."""

import time
from typing import Any, NamedTuple

from django.db.models import Q

from common.models import TopicChange

# On PostgreSQL a row may be committed after one with a higher id. So an id that was skipped is
# asked for again, until its transaction must have been rolled back.
GAP_SECONDS = 60
MOST_GAPS = 500


class Change(NamedTuple):
    topic: str
    payload: Any


class ChangeReader:
    """Its first read gives every change that is still kept."""

    def __init__(self) -> None:
        self._last_id: int | None = None
        self._gaps: dict[int, float] = {}

    def read(self) -> list[Change]:
        now = time.monotonic()
        self._gaps = {pk: end for pk, end in list(self._gaps.items())[-MOST_GAPS:] if end > now}
        unread = Q(pk__gt=self._last_id or 0) | Q(pk__in=list(self._gaps))
        rows = TopicChange.objects.filter(unread).values_list("pk", "topic", "payload")
        changes = []
        for pk, topic, payload in sorted(rows):
            changes.append(Change(topic, payload))
            if self._gaps.pop(pk, None) is None:
                first_skipped = pk if self._last_id is None else self._last_id + 1
                skipped = range(max(first_skipped, pk - MOST_GAPS), pk)
                self._gaps |= dict.fromkeys(skipped, now + GAP_SECONDS)
                self._last_id = pk
        return changes
