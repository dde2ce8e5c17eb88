"""Asking the solver about a practice game. The web process asks; the hints worker answers."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common import jobs, locks
from games import modes
from games.hints import backtrack, plans
from games.lines.positions import along
from games.models import HelpRequest, Play
from games.rules.moves import Move, write_moves
from games.rules.turns import write_turns

# After this, the player is told that the worker isn't answering, and the question is dropped.
ANSWER_TIMEOUT = timedelta(seconds=6)
# The same question asked again within this is a second click, and shares the first one's answer.
REPEAT_WINDOW = timedelta(seconds=1)
# A search is limited by positions, so that its verdict doesn't depend on how busy the site is.
POSITIONS_PER_MS = 2_000
# A question that needs more positions goes to the back of the queue, behind any easy ones.
FIRST_TRY = 60_000
HARD_AT_ONCE = 4
MOST_WAITING = 100


class RefusedError(Exception):
    """The message is for the player."""


def refusal(play: Play) -> str:
    """Why this game gets no hints, or nothing."""
    if not play.mode.allows_hints:
        return _("Help is only for practice games.")
    return deal_refusal(play)


def deal_refusal(play: Play, *, review: bool = False) -> str:
    """Why the solver may not help with this game's deal, or review a line of it; or nothing."""
    reasons = (mode.help_refusal(play, review=review) for mode in modes.registry)
    return next(filter(None, reasons), "")


def ask(play: Play, question: str) -> HelpRequest:
    """Answered at once if the last plan still wins; otherwise left for the worker."""
    if reason := refusal(play):
        raise RefusedError(reason)
    if not play.is_open:
        raise RefusedError(_("This game is over. Start it again to ask for help."))
    turns = play.turns
    asked = HelpRequest(play=play, question=question, line=write_turns(turns))
    if plan := _known_plan(play):
        asked.verdict, asked.turns_kept = HelpRequest.Verdict.WON, len(turns)
        asked.plan = write_moves(plan)
    with locks.hold_row(play):
        if first := _recent_duplicate(asked):
            return first
        asked.save()
    if not asked.verdict:
        if not jobs.enqueue("games.tasks.answer_question", asked.pk):
            _pending(asked.pk).update(verdict=HelpRequest.Verdict.UNANSWERED)
        asked.refresh_from_db()
    return asked


def expire(asked: HelpRequest) -> None:
    """Stop waiting for a worker that is down."""
    if not asked.verdict and timezone.now() - asked.asked_at > ANSWER_TIMEOUT:
        _pending(asked.pk).update(verdict=HelpRequest.Verdict.UNANSWERED)
        asked.refresh_from_db()


def answer(request_id: int, search: backtrack.Search) -> None:
    """Briefly. If that doesn't settle it, it is left for `answer_fully`."""
    if asked := _pending(request_id).select_related("play").first():
        found = _find(asked, search, FIRST_TRY)
        if found.is_settled:
            _save(asked, found)
        elif not jobs.enqueue("games.tasks.answer_hard_questions"):
            answer_fully(search)


def answer_fully(search: backtrack.Search) -> None:
    """All that are waiting, a few at once: the search releases the GIL."""
    budget = settings.FREECELL_HINT_SEARCH_MS * POSITIONS_PER_MS
    hard = HelpRequest.objects.filter(pk__in=waiting()).select_related("play").order_by("pk")

    def find_fully(asked: HelpRequest) -> backtrack.Finding:
        """Some may not have had their first try, and another budget could find another win."""
        found = _find(asked, search, FIRST_TRY)
        return found if found.is_settled else _find(asked, search, budget)

    with ThreadPoolExecutor(HARD_AT_ONCE) as pool:
        searches = {pool.submit(find_fully, asked): asked for asked in hard}
        for done in as_completed(searches):
            _save(searches[done], done.result())


def waiting() -> list[int]:
    """The ids of the latest questions that have no answer yet, oldest first."""
    latest = HelpRequest.objects.order_by("-pk").values_list("pk", "verdict")[:MOST_WAITING]
    return sorted(pk for pk, verdict in latest if not verdict)


def _find(asked: HelpRequest, search: backtrack.Search, budget: int) -> backtrack.Finding:
    positions = along(asked.play.start_position, asked.turns)
    first = 0 if asked.question == HelpRequest.Question.BACK else len(positions) - 1
    found = backtrack.last_winnable(positions[first:], search, budget)
    return found._replace(at=first + found.at)


def _save(asked: HelpRequest, found: backtrack.Finding) -> None:
    _pending(asked.pk).update(
        verdict=found.verdict,
        turns_kept=found.at,
        plan=write_moves(found.plan),
        next_turn_loses=found.next_is_lost,
    )


def _recent_duplicate(asked: HelpRequest) -> HelpRequest | None:
    same = HelpRequest.objects.filter(play=asked.play, question=asked.question, line=asked.line)
    return same.filter(asked_at__gt=asked.asked_at - REPEAT_WINDOW).order_by("pk").last()


def _known_plan(play: Play) -> tuple[Move, ...] | None:
    last = (
        HelpRequest.objects.filter(play=play, verdict=HelpRequest.Verdict.WON).order_by("pk").last()
    )
    if last is None:
        return None
    last.play = play
    return plans.follow(plans.steps_of(last.plan_start, last.plan_moves), play.progress().position)


def _pending(request_id: int) -> QuerySet[HelpRequest]:
    return HelpRequest.objects.filter(pk=request_id, verdict="")
