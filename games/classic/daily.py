"""The deal of the day: drawing it, and entering its wins."""

from games import plays
from games.classic import pools
from games.classic.models import Daily, DailyWin
from games.classic.models.daily import today
from games.models import Play
from games.rules.deals import CLASSIC, write_deck


def todays_deal() -> Daily:
    day = today()
    if daily := Daily.objects.filter(day=day).first():
        return daily
    layout = write_deck(pools.draw(CLASSIC).deck)
    return Daily.objects.get_or_create(day=day, defaults={"layout": layout})[0]


def dealt(daily: Daily, kind: str = Play.Kind.DAILY) -> Play:
    return plays.dealt(kind, CLASSIC, deck=daily.deck)


def enter(daily: Daily, play: Play) -> None:
    """Rank the game if it was won in time. A later win could be a copy of a public one."""
    if play.is_won and play.ended_at and play.ended_at < daily.ends_at:
        score = {"cells": play.score_cells, "moves": play.score_moves, "won_at": play.ended_at}
        DailyWin.objects.get_or_create(play=play, daily=daily, defaults=score)
