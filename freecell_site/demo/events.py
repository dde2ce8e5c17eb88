"""One event that has finished, and one that is running."""

from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from events.models import Event, Opening, Scoring, Visibility
from events.services import closing, entering, hosting, results
from freecell_site.demo import simulated_players
from games.models import Play
from players.models import Player


def hold_events(players: list[Player]) -> None:
    now = timezone.now()
    if players[0].hosted_events.exists():
        return
    hold(players[0], players[:6], "Simulated sprint", now - timedelta(days=1), timedelta(hours=1))
    hold(
        players[1], players[1:6], "Simulated marathon", now - timedelta(hours=1), timedelta(days=7)
    )


def hold(
    host: Player,
    field: list[Player],
    name: str,
    start: datetime,
    length: timedelta,
    audience: str = "",
) -> Event:
    """Its games are won now and dated back. Those who come first in `field` win most."""
    dice, count = Random(name), 3
    event = Event(name=name, deal_count=count, scoring=Scoring.RACE, starts_at=start)
    event.ends_at = timezone.now() + timedelta(hours=1)
    event.visibility = Visibility.MEMBERS if audience else Visibility.PUBLIC
    hosting.create(host, event, audience)
    for place, player in enumerate(field):
        at = start
        for number in range(1, max(count - place // 2, 1) + 1):
            entering.open_deal(event, number, player, at)
            at += timedelta(seconds=dice.uniform(100, 200) + 20 * place)
            opening = Opening.objects.get(
                entry__player=player, deal__event=event, deal__number=number
            )
            if opening.play and simulated_players.play_out(opening.play):
                Play.objects.filter(pk=opening.play.pk).update(ended_at=at)
                results.count_games(opening)
    Event.objects.filter(pk=event.pk).update(ends_at=start + length)
    closing.close_all_due()
    return event
