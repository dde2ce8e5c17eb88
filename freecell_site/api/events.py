"""Public events. One by link needs its `key`, and one for a team is never published here."""

from datetime import datetime
from typing import Annotated, Any, Self

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja import Path, Query, Router

from events import models, selectors, table
from freecell_site.api.shapes import (
    MAX_PAGE_SIZE,
    Error,
    Paging,
    Shape,
    many,
    name_of,
    one,
    paged,
    ranked,
)

router = Router(tags=["Events"])

Id = Annotated[int, Path(ge=1)]
Key = Annotated[str, Query(max_length=40, description="From the address of an event by link.")]


class Event(Shape):
    id: int
    name: str
    status: str
    """upcoming, running, finished or cancelled."""
    host: str | None
    """Null for one of the site's own."""
    starts_at: datetime
    ends_at: datetime
    deals: int
    columns: int
    cells: int
    scoring: str
    """race or economy."""
    one_try: bool
    blind: bool

    @classmethod
    def of(cls, event: models.Event) -> Self:
        same = cls.model_fields.keys() - {"host", "deals"}
        return cls(
            **{name: getattr(event, name) for name in same},
            host=name_of(event.host),
            deals=event.deal_count,
        )


class Standing(Shape):
    place: int | None
    """Null with no win."""
    name: str
    wins: int
    time_ms: int
    """This and the next two are sums over the deals won."""
    cells: int
    moves: int
    trophy: bool

    @classmethod
    def of(cls, place: int, entry: models.Entry) -> Self:
        return cls(
            place=place if entry.wins else None,
            name=entry.player.username,
            wins=entry.wins,
            time_ms=entry.time_ms,
            cells=entry.cells,
            moves=entry.moves,
            trophy=entry.has_trophy,
        )


class EventInFull(Event):
    players: int
    standings: list[Standing]
    """The first 200. It is empty before the start, and until a blind event ends."""


def _event(id: int, key: str) -> models.Event:
    event = models.Event.objects.select_related("host").filter(pk=id).first()
    if event is None or not selectors.may_see(event, None, key):
        raise Http404("There is no such public event.")
    return event


def _standings(event: models.Event) -> QuerySet[models.Entry]:
    entries = selectors.standings(event).select_related("player")
    return entries if table.has_standings(event, event.status) else entries.none()


@router.get("/events", response=many(Event))
def list_events(request: HttpRequest, paging: Query[Paging]) -> Any:
    """The latest start first."""
    events = selectors.visible_to(None).filter(cancelled_at=None).select_related("host")
    return paged(request, paging, events.order_by("-starts_at", "-pk"), Event.of)


@router.get("/events/{id}", response=one(EventInFull) | {422: Error})
def get_event(request: HttpRequest, id: Id, key: Key = "") -> EventInFull:
    """One event, with the top of its standings."""
    event = _event(id, key)
    top = [Standing.of(*each) for each in enumerate(_standings(event)[:MAX_PAGE_SIZE], 1)]
    players = selectors.entrants(event).count()
    return EventInFull(**dict(Event.of(event)), players=players, standings=top)


@router.get("/events/{id}/standings", response=many(Standing))
def list_event_standings(request: HttpRequest, id: Id, paging: Query[Paging], key: Key = "") -> Any:
    """All of its standings, best first."""
    return ranked(request, paging, _standings(_event(id, key)), Standing.of)
