"""Events set up for a test. Their deals are numbered ones whose solutions are known."""

from datetime import timedelta
from functools import cache
from itertools import count, islice

from django.db.models import F
from django.utils import timezone

from events.models import Event, Opening
from events.services import closing, entering, hosting, results
from games.models import Play, PooledDeal
from games.rules.deals import CLASSIC, numbered_deck, read_deck, write_deck
from games.rules.moves import write_moves
from games.rules.position import Position
from games.services import plays
from games.solver import quick_search
from tests.cast import client_of

_serial = count()


@cache
def solution(layout):
    outcome = quick_search.search(Position.dealt(read_deck(layout), CLASSIC), 600)
    return write_moves(outcome.moves) if outcome.verdict == "won" else None


def stock(number):
    """The pool gets just so many deals, which no event has yet."""
    PooledDeal.objects.all().delete()
    used = set(Event.objects.values_list("deals__layout", flat=True))
    layouts = (write_deck(numbered_deck(deal)) for deal in count(40_001))
    for layout in islice((each for each in layouts if each not in used and solution(each)), number):
        PooledDeal.objects.create(columns=8, cells=4, deck=layout, solution=solution(layout))


def coming(host, *, starts_in=timedelta(hours=1), audience="", **terms):
    terms = {"name": f"Cup {next(_serial)}", "deal_count": 2, "scoring": "race", **terms}
    stock(terms["deal_count"])
    start = timezone.now() + starts_in
    event = Event(starts_at=start, ends_at=start + timedelta(minutes=30), **terms)
    return hosting.create(host, event, audience)


def running(host, **terms):
    return coming(host, starts_in=timedelta(), **terms)


def finished(host, winners, **terms):
    """It ended an hour ago. Each won its first deal, a second slower than the one before."""
    event = running(host, **terms)
    ago = timedelta(minutes=90)
    for seconds, player in enumerate(winners, 100):
        opening = open_deal(event, player)
        play, at = opening.play, event.starts_at + timedelta(seconds=seconds)
        plays.record(play, plays.line_after(play, solution(play.layout)), at=at - ago)
        Opening.objects.filter(pk=opening.pk).update(opened_at=event.starts_at - ago)
        results.count_games(Opening.objects.get(pk=opening.pk))
    Event.objects.filter(pk=event.pk).update(
        starts_at=F("starts_at") - ago, ends_at=F("ends_at") - ago
    )
    closing.close_all_due()
    return Event.objects.get(pk=event.pk)


def open_deal(event, player, number=1):
    entering.open_deal(event, number, player, timezone.now())
    return Opening.objects.get(entry__player=player, deal__event=event, deal__number=number)


def send(event, player, turns, number=1, **fields):
    """Deliver a whole line, as the board's script does."""
    opening = Opening.objects.get(entry__player=player, deal__event=event, deal__number=number)
    if opening.play_id:
        url = f"/events/games/{opening.play_id}/moves/"
    else:
        last = Play.objects.filter(player=player, status="won").order_by("pk").last()
        url = f"/events/{event.pk}/deals/{number}/moves/?after={last.pk if last else 0}"
    delivery = {"writer": "tab", "number": next(_serial) + 1, "revision": 0, "turns": turns}
    return client_of(player).post(url, delivery | fields)


def solution_of(event, number=1):
    return solution(event.deals.get(number=number).layout)


def win(event, player, number=1, *, clock=None, seconds=0):
    open_deal(event, player, number)
    if clock:
        clock.wait(seconds)
    answer = send(event, player, solution_of(event, number), number).json()
    assert answer["status"] == "won"
    return Play.objects.get(pk=answer["play"])


def order(client, event):
    """The names in its standings, as the API gives them."""
    standings = client.get(f"/api/v1/events/{event.pk}").json()["standings"]
    return [row["name"] for row in standings]
