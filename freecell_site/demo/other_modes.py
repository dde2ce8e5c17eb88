"""Streaks, the deal of the day, puzzles and a Sit&Go."""

import time
from contextlib import suppress

from daily import services as daily
from daily.modes import DailyDeal
from freecell_site.demo import simulated_players
from games.rules.deals import CLASSIC
from games.services import plays
from players.identity import Owner
from players.models import Player
from streaks import services as streaks
from study.selectors.puzzles import mined
from study.services import puzzles, stock
from tournaments.models import Phase, Racer, Status
from tournaments.services import deadlines, racing, seating


def build_streaks(players: list[Player]) -> None:
    for length, player in zip((7, 5, 4, 2, 1), players, strict=False):
        for _ in range(length):
            play = streaks.open_game(Owner(player), CLASSIC).play
            simulated_players.play_out(play)
            streaks.give_up(play)  # This counts the game, as a win if it has been won.


def play_the_daily(players: list[Player]) -> None:
    today = daily.todays_deal()
    for cells, player in zip((2, 3, 4), players[2:], strict=False):
        play = plays.start(Owner(player), DailyDeal.kind, CLASSIC, deck=today.deck)
        simulated_players.play_out(play, cells)
        daily.enter(today, play)


def try_puzzles(players: list[Player]) -> None:
    """The stronger a player, the more of them it solves."""
    stock.refill()
    for number, puzzle in enumerate(mined().order_by("pk")[:5]):
        for place, player in enumerate(players):
            solves = place + number < len(players) // 2
            move = next(answer.move for answer in puzzle.answers if bool(answer.win) == solves)
            puzzles.make_try(Owner(player), puzzle, move)


def hold_a_knockout(players: list[Player]) -> None:
    """Eight race in real time, through the same deadlines as people. The earlier seat wins."""
    with suppress(seating.Refused):  # They may be seated still, from a start that was cut short.
        table = seating.open_table(players[0], 8, 1)
        for player in players[1:8]:
            seating.sit(player, table.pk)
        while table.status != Status.FINISHED:
            _race(table.pk)
            time.sleep(0.2)
            deadlines.enforce(table.pk)
            table.refresh_from_db()


def _race(table_id: int) -> None:
    racers = Racer.objects.filter(frame__table=table_id).select_related("frame", "play")
    for racer in racers.filter(frame__phase=Phase.READY, is_ready=False):
        racing.declare_ready(racer)
    for racer in racers.filter(frame__phase=Phase.RACING):
        if racer.play and racer.play.is_open and simulated_players.play_out(racer.play):
            racing.record_progress(racer.play)
        else:
            racing.resign(racer)
        return
