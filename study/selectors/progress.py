"""A player's last twelve months, in UTC."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import fmean

from django.db.models import Q
from django.utils import timezone

from games import modes
from games.models import Origin, Play
from players.models import Player
from study.models import PuzzleTry, Review

MONTHS = 12
# Only so many of the latest games, reviews and tries are read.
MOST_ROWS = 5_000
# A game that is still open after this counts as not won.
ABANDONED_AFTER = timedelta(days=1)


@dataclass
class Month:
    games: int = 0
    wins: int = 0
    winning_ms: list[int] = field(default_factory=list)
    moves_over: list[int] = field(default_factory=list)
    cells_over: list[int] = field(default_factory=list)
    themes: Counter[str] = field(default_factory=Counter)
    puzzle_rating: int | None = None

    @property
    def win_rate(self) -> int | None:
        return round(100 * self.wins / self.games) if self.games else None

    @property
    def ms_per_win(self) -> int | None:
        return round(fmean(self.winning_ms)) if self.winning_ms else None

    @property
    def mean_moves_over(self) -> float | None:
        return round(fmean(self.moves_over), 1) if self.moves_over else None

    @property
    def mean_cells_over(self) -> float | None:
        return round(fmean(self.cells_over), 1) if self.cells_over else None

    @property
    def commonest_theme(self) -> str | None:
        return max(sorted(self.themes), key=self.themes.__getitem__, default=None)


def by_month(player: Player) -> dict[datetime, Month]:
    """The months with anything to show, oldest first, each by its first moment."""
    now = timezone.now()
    year, month = divmod(now.year * 12 + now.month - MONTHS, 12)
    since = _month_of(now).replace(year=year, month=month + 1)
    months: defaultdict[datetime, Month] = defaultdict(Month)
    for at, status, spent_ms, pasted in _games(player, since, now):
        each = months[_month_of(at)]
        each.games += 1
        if status == Play.Status.WON:
            each.wins += 1
            each.winning_ms += [] if pasted else [spent_ms]
    reviews = Review.objects.filter(student__player=player, played_at__gte=since)
    own = reviews.filter(origin__lt=Origin.ASSISTED, finished_at__isnull=False).order_by("-pk")
    rows = own.values_list("played_at", "moves_over", "cells_over", "themes")
    for at, moves_over, cells_over, themes in rows[:MOST_ROWS]:
        each = months[_month_of(at)]
        each.themes.update(themes)
        if moves_over is not None and cells_over is not None:
            each.moves_over.append(moves_over)
            each.cells_over.append(cells_over)
    tries = PuzzleTry.objects.filter(student__player=player, created_at__gte=since)
    rated = tries.exclude(rating=None).order_by("-pk").values_list("created_at", "rating")
    for at, rating in rated[:MOST_ROWS]:
        each = months[_month_of(at)]
        each.puzzle_rating = each.puzzle_rating or rating
    return dict(sorted(months.items()))


def _games(player: Player, since: datetime, now: datetime) -> list[tuple[datetime, str, int, bool]]:
    """Those without help that have ended or been left, in any mode."""
    with_results = [mode.kind for mode in modes.registry if mode.counts_unplayed]
    was_given_up = Q(kind__in=with_results, status=Play.Status.CLOSED)
    games = (
        Play.objects.filter(player=player, updated_at__gte=since, voided_at=None)
        .filter(~Q(solution="") | was_given_up)
        .exclude(origin__gte=Origin.ASSISTED)
        .exclude(status=Play.Status.OPEN, updated_at__gt=now - ABANDONED_AFTER)
    )
    rows = games.order_by("-pk").values_list("updated_at", "status", "spent_ms", "pasted")
    return list(rows[:MOST_ROWS])


def _month_of(when: datetime) -> datetime:
    return when.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
