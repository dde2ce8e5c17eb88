"""What the hints worker does between hints: reviews first, and then levels.

A search pauses every few milliseconds to see whether a hint is waiting, and answers that first.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import asdict
from functools import cache

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from common.live.topics import publish
from games.rules.deals import CLASSIC, numbered_deck
from games.rules.turns import write_turns
from study.models import Puzzle, Review
from study.models.dealt import dealt_as
from study.services import grades, stock

logger = logging.getLogger(__name__)

SLICE_SECONDS = 3.0
SAVE_EVERY_SECONDS = 0.5
LOOK_EVERY_SECONDS = 0.05
# A review that has stopped its worker this often is given up, so that it can't block the rest.
MOST_STARTS = 3
POSITIONS_PER_CHOICE = 500_000


def waiting_reviews() -> QuerySet[Review]:
    return Review.objects.filter(finished_at=None).order_by("pk")


def run_slice(answer_hints: Callable[[], None]) -> bool:
    """Work for a few seconds, and say whether there may be more to do."""
    end, next_look = time.monotonic() + SLICE_SECONDS, 0.0

    def checkpoint(_bytes: int = 0) -> None:
        nonlocal next_look
        if time.monotonic() >= next_look:
            answer_hints()
            next_look = time.monotonic() + LOOK_EVERY_SECONDS

    while True:
        checkpoint()
        # Every review gets its losing move before any gets its chart.
        review = waiting_reviews().filter(version=0).first() or waiting_reviews().first()
        if not (review or grades.waiting().exists()):
            return False
        needs_only_verdicts = review and not review.version
        if not (_solver_loading().done() or needs_only_verdicts):
            wait([_solver_loading()], LOOK_EVERY_SECONDS)
            continue
        if review:
            _advance(review, checkpoint)
            publish(review.topic)
        else:
            grades.grade_next()
        if time.monotonic() >= end:
            return True


@cache
def _solver_loading() -> Future[None]:
    """In a thread, since on a new site it has to be compiled, and hints mustn't wait for that."""

    def load() -> None:
        from games.solver import casual, near_best  # Here, so that no web process loads numba.

        near_best.warm_up()
        casual.level_of(numbered_deck(1), CLASSIC)

    return ThreadPoolExecutor(1).submit(load)


def _advance(review: Review, checkpoint: Callable[[int], None]) -> None:
    """If another worker saves first, this one's work is dropped."""
    from study import mining  # Here, so that a web process never loads numba.
    from study.reviewing import Reviewer

    row = waiting_reviews().filter(pk=review.pk, version=review.version)
    if review.starts >= MOST_STARTS:
        logger.error("Review %d is given up, since it keeps stopping its worker.", review.pk)
        row.update(finished_at=timezone.now(), version=review.version + 1)
        return
    row.update(starts=F("starts") + 1)
    line, save_at = review.line, time.monotonic() + SAVE_EVERY_SECONDS * bool(review.version)
    reviewer = Reviewer(line, checkpoint)
    reviewer.step()
    while not line.findings.is_complete and time.monotonic() < save_at:
        checkpoint(0)
        reviewer.step()
    changes = {"findings": asdict(line.findings), "version": review.version + 1, "starts": 0}
    if not line.findings.is_complete:
        row.update(**changes)
        return
    lost, judged = line.losing_move, None
    if lost and lost.is_proved and review.is_own:
        position = line.positions[lost.at]
        judged = mining.judge_choices(position, reviewer.any_win, POSITIONS_PER_CHOICE)
    with transaction.atomic():
        is_saved = row.update(
            **changes,
            finished_at=timezone.now(),
            moves_over=line.moves_over_best,
            cells_over=line.cells_over_best,
            themes=[mistake.fact.theme for mistake in line.mistakes],
        )
        if is_saved and lost and judged and any(each.win is not None for each in judged):
            Puzzle.objects.create(
                **dealt_as(review.game),
                review=review,
                text=write_turns(line.turns[: lost.at]),
                judged=stock.as_stored(judged),
                theme=lost.fact.theme,
            )
