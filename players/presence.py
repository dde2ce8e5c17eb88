"""Who has a page of the site open. A stream shows it, or else the polls of the page's alerts."""

import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from common import batches
from players.models import Presence

# Less than the shortest time for which the club can be set to keep a seat.
REFRESH_SECONDS = 20
ONLINE_FOR = timedelta(seconds=60)
KEPT_FOR = timedelta(days=1)


def note(player_id: int) -> None:
    if cache.add(f"presence:{player_id}", True, REFRESH_SECONDS):
        _save([player_id])


class Recorder:
    """For the `live` process, which saves each connected player as often as `note` would."""

    def __init__(self) -> None:
        self._next_save: dict[int, float] = {}

    def record(self, connected: set[int]) -> None:
        now = time.monotonic()
        self._next_save = {pk: at for pk, at in self._next_save.items() if at > now}
        if due := connected - self._next_save.keys():
            _save(due)
            self._next_save |= dict.fromkeys(due, now + REFRESH_SECONDS)


def last_seen(player_id: int) -> datetime | None:
    return Presence.objects.filter(pk=player_id).values_list("seen_at", flat=True).first()


def online() -> QuerySet[Presence]:
    """Of those who let it be seen."""
    recent = Presence.objects.filter(seen_at__gte=timezone.now() - ONLINE_FOR)
    return recent.filter(player__hides_presence=False, player__is_active=True)


def prune(now: datetime) -> None:
    batches.delete(Presence.objects.filter(seen_at__lt=now - KEPT_FOR))


def _save(player_ids: Iterable[int]) -> None:
    now = timezone.now()
    # In order of id, so that two hosts can't deadlock.
    Presence.objects.bulk_create(
        (Presence(player_id=pk, seen_at=now) for pk in sorted(player_ids)),
        update_conflicts=True,
        update_fields=["seen_at"],
        unique_fields=["player"],
    )
