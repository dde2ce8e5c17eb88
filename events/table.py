"""The list of an event's players that every viewer shares, kept until the event next changes."""

from typing import NamedTuple

from django.core.cache import cache

from events import selectors
from events.models import Event, Status
from players.models import Player

# A new name or rank shows after this long.
KEPT_SECONDS = 30


class Row(NamedTuple):
    """It has what the `ranked_link` filter needs. Where standings are hidden it has no score."""

    entry_id: int
    username: str
    is_simulated: bool
    rank: int
    wins: int = 0
    time_ms: int = 0
    cells: int = 0
    moves: int = 0
    has_trophy: bool = False
    place: int | None = None


def has_standings(event: Event, status: Status) -> bool:
    return status == Status.FINISHED or (status == Status.RUNNING and not event.blind)


def rows(event: Event, status: Status) -> list[Row]:
    key = f"event-table:{event.pk}:{event.version}:{status}"
    found = cache.get(key)
    if found is None:
        found = _read(event, status)
        cache.set(key, found, KEPT_SECONDS)
    return list(map(Row._make, found))


def _read(event: Event, status: Status) -> list[tuple[object, ...]]:
    """As plain tuples, which the cache stores and loads several times as fast."""
    who = ("pk", *(f"player__{name}" for name in Player.LINK_FIELDS))
    if not has_standings(event, status):
        return [tuple(Row(*each)) for each in selectors.entrants(event).values_list(*who)]
    score = ("wins", "time_ms", "cells", "moves", "has_trophy")
    ranked = enumerate(selectors.standings(event).values_list(*who, *score), 1)
    return [(*each, place if Row(*each).wins else None) for place, each in ranked]
