"""Standings, places and trophies. A win, a void and `rebuild_standings` share these routines."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Model

from common import derived, locks
from common.derived import Difference
from events import notifications, selectors
from events.models import Entry, Event, Opening, Status
from events.services import updates
from games.models import Play
from players.services import invalidate_pages, notify

TROPHIES = 3
# How many players must have won a deal for there to be trophies.
LEAST_WINNERS = 4
_NO_WIN = dict.fromkeys(("win_id", "won_at", "time_ms", "cells", "moves"))


def count_games(opening: Opening) -> None:
    """One of that opening's games has been won, voided or restored. Hold the account's lock."""
    event, entry = opening.deal.event, opening.entry
    with locks.hold_row(event):
        opening.refresh_from_db(fields=list(_NO_WIN))
        if not _write(_opening_difference(opening)):
            return
        entry.refresh_from_db()
        _write(_entry_difference(entry))
        if event.status != Status.RUNNING or not event.blind:
            updates.invalidate(event)
    if event.is_over:
        transaction.on_commit(partial(_give_places_if_closed, event))


def give_places(event: Event) -> None:
    with locks.hold_row(event):
        differences = list(_place_differences(event))
        _write(*differences)
        if differences:
            updates.invalidate(event)
        for change in differences:
            if change.right["has_trophy"] or change.stored["has_trophy"]:
                transaction.on_commit(partial(_announce_trophy, change))


def rebuild(*, write: bool) -> Iterator[Difference]:
    for event in derived.with_pauses(Event.objects.order_by("pk")):
        entries = event.entries.select_related("player").order_by("pk")
        for entry in derived.with_pauses(entries):
            with locks.hold(locks.ACCOUNT, str(entry.player_id)) if write else locks.snapshot():
                found = list(_rebuild_entry(entry, write))
                if found and write:
                    updates.invalidate(event)
            yield from found
        if event.closed_at:
            with locks.snapshot():
                found = list(_place_differences(event))
            if write:
                give_places(event)
            yield from found


def _rebuild_entry(entry: Entry, write: bool) -> Iterator[Difference]:
    entry.refresh_from_db()
    for opening in entry.openings.select_related("deal__event"):
        if difference := _opening_difference(opening):
            _write(difference if write else None)
            yield difference
    if difference := _entry_difference(entry):
        _write(difference if write else None)
        yield difference


def _opening_difference(opening: Opening) -> Difference | None:
    event = opening.deal.event
    wins = selectors.games_of(opening).filter(
        status=Play.Status.WON, voided_at=None, ended_at__lt=event.ends_at
    )
    order = () if event.is_race else ("score_cells", "score_moves")
    best = wins.order_by(*order, "ended_at", "pk").values_list(
        "pk", "ended_at", "score_cells", "score_moves"
    )
    right = _NO_WIN
    for pk, won_at, cells, moves in best[:1]:
        assert won_at
        time_ms = max((won_at - opening.opened_at) // timedelta(milliseconds=1), 0)
        right = {"win_id": pk, "won_at": won_at, "time_ms": time_ms, "cells": cells, "moves": moves}
    return _difference(opening, right)


def _entry_difference(entry: Entry) -> Difference | None:
    won = Opening.objects.filter(entry=entry, won_at__isnull=False)
    rows: list[Any] = list(won.values("time_ms", "cells", "moves", "won_at"))
    right = {name: sum(row[name] for row in rows) for name in ("time_ms", "cells", "moves")}
    last = max((row["won_at"] for row in rows), default=None)
    return _difference(entry, {**right, "wins": len(rows), "finished_at": last})


def _place_differences(event: Event) -> Iterator[Difference]:
    winners = [] if event.cancelled_at else selectors.standings(event).filter(wins__gt=0)
    places = {entry.pk: place for place, entry in enumerate(winners, 1)}
    for entry in event.entries.all():
        place = places.get(entry.pk)
        has_trophy = bool(place and place <= TROPHIES and len(places) >= LEAST_WINNERS)
        if difference := _difference(entry, {"place": place, "has_trophy": has_trophy}):
            yield difference


def _difference(row: Model, right: dict[str, Any]) -> Difference | None:
    stored = {name: getattr(row, name) for name in right}
    return None if stored == right else Difference(type(row), row.pk, stored, right)


def _write(*differences: Difference | None) -> bool:
    for each in filter(None, differences):
        each.model._default_manager.filter(pk=each.key).update(**each.right)
    return any(differences)


def _give_places_if_closed(event: Event) -> None:
    if Event.objects.filter(pk=event.pk, closed_at__isnull=False).exists():
        give_places(event)


def _announce_trophy(change: Difference) -> None:
    entry = Entry.objects.select_related("event").get(pk=change.key)
    invalidate_pages(entry.player_id)
    if entry.has_trophy:
        notify(entry.player_id, notifications.EventTrophy.about(entry.event, place=entry.place))
