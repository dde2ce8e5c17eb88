"""Opening reports, and closing reports and flags."""

from typing import NamedTuple

from django.db.models import Model, QuerySet
from django.utils import timezone

from moderation.models import Case
from moderation.notifications import ReportClosed
from players import services as players
from players.identity import Owner
from players.locks import account_lock
from players.models import Player


class Words(NamedTuple):
    """Something that a player wrote. See `Case.subject`."""

    subject: str = ""
    quoted: str = ""


NO_WORDS = Words()


def report(
    reporter: Player,
    player: Player,
    result: Model | None,
    kind: str,
    details: str,
    words: Words = NO_WORDS,
) -> Case:
    """If they have an open report of the same thing already, that is returned as it is."""
    about = Case.fields_for(result) | words._asdict()
    with account_lock(Owner(reporter)):
        return open_report(reporter, player, result, kind, words) or reporter.reports_made.create(
            is_report=True, player=player, kind=kind, details=details, **about
        )


def open_report(
    reporter: Player, player: Player, result: Model | None, kind: str, words: Words = NO_WORDS
) -> Case | None:
    reports = reporter.reports_made.filter(player=player, kind=kind, **Case.fields_for(result))
    return reports.filter(state=Case.State.OPEN, subject=words.subject).first()


def close(cases: QuerySet[Case], state: Case.State) -> int:
    """Whoever reported is notified of the outcome, but not of the moderator's reason."""
    for reporter, post in cases.exclude(reporter=None).values_list("reporter", "post"):
        players.notify(reporter, ReportClosed(state, post))
    return cases.update(state=state, closed_at=timezone.now())
