"""What a collection's page shows: its progress, its forecast, and what came of it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext as _

from imports import faults
from imports.models import Collection, Entry
from sectors.formatting import points_phrase
from sectors.models import Take
from sectors.selectors import offers
from sectors.selectors.offers import Candidate, Offer

State = Entry.State


class Progress(NamedTuple):
    done: int
    total: int


@dataclass(frozen=True)
class Row:
    """`points` is what it would earn, or has earned, if it is a take."""

    entry: Entry
    sentence: str
    may_post: bool = False
    is_suggested: bool = False
    points: int | None = None


class Totals(NamedTuple):
    wins: int
    failures: int
    takes: int
    points: int


def candidate_of(entry: Entry) -> Candidate:
    score = entry.cells, entry.moves
    return Candidate(entry.deal, entry.columns, *score, entry.solution, entry.origin)


def progress(collection: Collection) -> Progress:
    counts = Counter(dict(collection.entries.values_list("state").annotate(Count("pk"))))
    total = collection.entry_count
    if collection.status == Collection.Status.CHECKING:
        return Progress(total - counts[State.UNCHECKED], total)
    return Progress(counts[State.DONE], total - counts[State.FAILED])


def forecast(collection: Collection) -> list[Row]:
    """Of several wins of one deal only the best is offered, so that each forecast can come true."""
    entries = list(collection.entries.order_by("number"))
    wins = [entry for entry in entries if entry.state == State.CHECKED]
    found = offers.for_candidates(collection.player, [candidate_of(entry) for entry in wins])
    offered = {entry.pk: offer for entry, offer in zip(wins, found, strict=True)}
    best: dict[int | None, Entry] = {}
    for entry in sorted(wins, key=lambda entry: (entry.cells, entry.moves)):
        if offered[entry.pk].may_post:
            best.setdefault(entry.deal, entry)
    return [_forecast(entry, offered.get(entry.pk), best.get(entry.deal)) for entry in entries]


def _forecast(entry: Entry, offer: Offer | None, best: Entry | None) -> Row:
    if offer is None:
        return Row(entry, faults.worded(entry))
    if not (offer.may_post and best):
        return Row(entry, offer.sentence)
    if best != entry:
        reason = _("Solution {number} is to the same deal, and is at least as good.")
        return Row(entry, reason.format(number=best.number))
    return Row(entry, offer.sentence, True, offer.gains, offer.points if offer.takes else None)


def results(collection: Collection) -> list[Row]:
    entries = list(collection.entries.defer("solution").order_by("number"))
    takes = Take.objects.filter(post__in=collection.entries.values("post"))
    earned = dict(takes.values_list("post", "points"))
    return [_result(entry, earned.get(entry.post_id or 0)) for entry in entries]


def _result(entry: Entry, points: int | None) -> Row:
    if entry.state == State.FAILED:
        return Row(entry, faults.worded(entry))
    if points is not None:
        sentence = _("Posted: it set the record and earned {points}.")
        return Row(entry, sentence.format(points=points_phrase(points)), points=points)
    if entry.post_id:
        return Row(entry, _("Posted: it took nothing."))
    if entry.is_kept:
        kept = _("Kept as one of your lines.")
    else:
        kept = _("Not kept: you have no room for another line of this deal.")
    return Row(entry, f"{entry.reason} {kept}".strip())


def totals(rows: list[Row]) -> Totals:
    failures = sum(row.entry.state == State.FAILED for row in rows)
    points = [row.points for row in rows if row.points is not None]
    return Totals(len(rows) - failures, failures, len(points), sum(points))
