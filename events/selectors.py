"""Who may see an event, and its standings."""

from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from events.audiences import audiences
from events.models import Deal, Entry, Event, Opening, Visibility
from events.models.event import GAME_KIND, KINDS
from games.models import Play
from players.models import Player

_WINS = Opening.objects.filter(won_at__isnull=False, entry__is_removed=False)


def visible_to(player: Player | None) -> QuerySet[Event]:
    """With no key in hand. An event for members closes to whoever stops being one."""
    allowed = Q(visibility=Visibility.PUBLIC)
    if player:
        joined = Entry.objects.filter(player=player, is_removed=False).values("event")
        allowed |= Q(visibility=Visibility.LINK) & (Q(host=player) | Q(pk__in=joined))
        for audience in audiences:
            allowed |= audience.open_to(player)
    return Event.objects.filter(allowed)


def may_see(event: Event, player: Player | None, key: str = "") -> bool:
    if event.visibility == Visibility.PUBLIC or (
        event.key and constant_time_compare(key, event.key)
    ):
        return True
    return player is not None and visible_to(player).filter(pk=event.pk).exists()


def may_manage(event: Event, player: Player | None) -> bool:
    """An event for members is run by whoever leads them now, who may not be its host."""
    if player and event.visibility == Visibility.MEMBERS:
        return any(audience.may_manage(event, player) for audience in audiences)
    return player is not None and player.pk == event.host_id


def not_over(events: QuerySet[Event]) -> QuerySet[Event]:
    """The soonest first."""
    return events.filter(cancelled_at=None, ends_at__gt=timezone.now()).order_by("starts_at", "pk")


def past(events: QuerySet[Event]) -> QuerySet[Event]:
    """The latest first. One of the site's own that nobody joined is about to be deleted."""
    joined = Exists(Entry.objects.filter(event=OuterRef("pk")))
    over = events.filter(cancelled_at=None, ends_at__lte=timezone.now())
    return over.filter(Q(host__isnull=False) | joined).order_by("-ends_at", "-pk")


class Listed(NamedTuple):
    event: Event
    players: int
    has_joined: bool


def listed(events: list[Event], viewer: Player | None) -> list[Listed]:
    """For `events/_list.html`."""
    entries = Entry.objects.filter(event__in=events, is_removed=False)
    counts = dict(entries.values_list("event").annotate(Count("pk")))
    joined = set(entries.filter(player=viewer).values_list("event", flat=True)) if viewer else ()
    return [Listed(event, counts.get(event.pk, 0), event.pk in joined) for event in events]


def entrants(event: Event) -> QuerySet[Entry]:
    """In the order of joining, which gives nothing away."""
    return event.entries.filter(is_removed=False).order_by("pk")


def standings(event: Event) -> QuerySet[Entry]:
    """Best first, and those with no win last. `table.has_standings` says if they may be shown."""
    return entrants(event).order_by("-wins", *_score(event), "finished_at", "pk")


def results_on(deal: Deal) -> QuerySet[Opening]:
    """The wins of one deal, best first."""
    return _WINS.filter(deal=deal).order_by(*_best_first(deal.event))


def best_on_each_deal(event: Event) -> dict[int, Opening]:
    """By the deal's number."""
    place = Window(RowNumber(), partition_by=F("deal"), order_by=_best_first(event))
    won = _WINS.filter(deal__event=event).annotate(place=place).filter(place=1)
    return {each.deal.number: each for each in won.select_related("deal", "entry__player")}


def _best_first(event: Event) -> tuple[str, ...]:
    return (*_score(event), "won_at", "pk")


def _score(event: Event) -> tuple[str, ...]:
    return ("time_ms",) if event.is_race else ("cells", "moves")


def games_of(opening: Opening) -> QuerySet[Play]:
    games = Play.objects.filter(player=opening.entry.player_id, kind__in=KINDS, deal=None)
    if opening.play_id:
        return games.filter(pk=opening.play_id)
    return games.filter(layout=opening.deal.layout, started_at__gte=opening.opened_at)


def opening_of(play: Play) -> Opening | None:
    """With its entry, deal and event. An attempt on a deal that was never opened has none."""
    openings = Opening.objects.select_related("entry", "deal__event")
    if play.kind == GAME_KIND:
        return openings.filter(play=play.pk).first()
    own = openings.filter(entry__player=play.player_id, play=None, deal__layout=play.layout)
    return own.filter(opened_at__lte=play.started_at).last()


class Tile(NamedTuple):
    number: int
    opening: Opening | None


def grid(event: Event, entry: Entry | None) -> list[Tile]:
    """Each deal, with that entry's state in it."""
    openings = entry.openings.select_related("deal").defer("deal__solution") if entry else ()
    opened = {opening.deal.number: opening for opening in openings}
    return [Tile(number, opened.get(number)) for number in range(1, event.deal_count + 1)]


def next_to_play(tiles: list[Tile], after: int = 0) -> int | None:
    """The number of the next deal that isn't won, going round to the first."""
    later_first = tiles[after:] + tiles[: max(after - 1, 0)]
    return next((number for number, at in later_first if not (at and at.won_at)), None)
