from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import F

from common.hooks import Maintenance
from events.models import Event, Opening
from events.services import closing, entering, hosting, results, updates
from players.hooks import AccountHooks
from players.models import Player

_EVENT_FIELDS = (
    *("id", "name", "starts_at", "ends_at", "deal_count", "columns", "cells", "scoring"),
    *("one_try", "blind", "visibility", "cancelled_at"),
)


class EventsAccountHooks(AccountHooks):
    def export(self, player: Player) -> dict[str, Any]:
        entries = player.event_entries.order_by("pk")
        openings = Opening.objects.filter(entry__player=player).order_by("pk")
        score = ("time_ms", "cells", "moves")
        return {
            "events_hosted": player.hosted_events.order_by("pk").values(*_EVENT_FIELDS),
            "event_entries": entries.values(
                *("event", "joined_at", "is_removed", "wins", *score, "place", "has_trophy"),
                name=F("event__name"),
            ),
            "event_deals": openings.values(
                *("opened_at", "win", "won_at", *score),
                event=F("deal__event"),
                number=F("deal__number"),
            ),
        }

    def erase(self, player: Player) -> None:
        """Where they played, their results stay under the anonymous name: standings are final."""
        for event in hosting.coming_of(player):
            hosting.cancel(event, even_if_running=True)
        for entry in player.event_entries.filter(event__closed_at=None).select_related("event"):
            updates.invalidate(entry.event)
        entering.withdraw(player, Event.objects.all())


class EventsMaintenance(Maintenance):
    def pending_work(self) -> dict[str, datetime | None]:
        return {"ended events": closing.oldest_due()}

    def rebuild(self, *, write: bool) -> Iterator[str]:
        return map(str, results.rebuild(write=write))
