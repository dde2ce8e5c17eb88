"""Working club ratings out again from the ledger, and storing what differs."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import Count, F, Max, Min, Q, QuerySet, Sum
from django.utils import timezone

from players.models import Player
from players.services import touch
from ratings import club
from ratings.club_book import Book, next_reduction
from ratings.models.club import ClubChange, ClubResult, ClubStanding

STANDING = ("rating", "best", "won", "lost", "changed_at", "idle_due", "legend_since")
_facts = attrgetter("result_id", "opponent_id", "at", "rating", "change", "base", "win", "upset")


class _Histories:
    """A digest of each player's changes, so that comparing them all takes little memory."""

    def __init__(self, *, keep: bool) -> None:
        self.keep = keep
        self.digests: dict[int, int] = {}
        self.kept: dict[int, list[ClubChange]] = defaultdict(list)

    def note(self, change: ClubChange) -> None:
        facts = (self.digests.get(change.player_id), *_facts(change))
        self.digests[change.player_id] = hash(" ".join(map(str, facts)))
        if self.keep:
            self.kept[change.player_id].append(change)


def reach(changed: set[int], since: datetime) -> tuple[dict[int, datetime], list[ClubResult]]:
    """From when each player's rating rests on the changed results, and the results that do."""
    later = ClubResult.objects.filter(at__gte=since).order_by("at", "pk")
    rows = later.values_list("id", "at", "winner_id", "loser_id", "match", "voided", named=True)
    starts: dict[int, datetime] = {}
    reached = []
    for at, group in groupby(rows.iterator(), attrgetter("at")):
        # A player's history is cut by time alone, so results of one instant go together.
        instant = [row for row in group if row.id in changed or not row.voided]
        if any(
            row.id in changed or row.winner_id in starts or row.loser_id in starts
            for row in instant
        ):
            for row in instant:
                starts.setdefault(row.winner_id, at)
                starts.setdefault(row.loser_id, at)
            reached += [ClubResult(**row._asdict()) for row in instant if not row.voided]
    return starts, reached


def replay(
    results: Iterable[ClubResult],
    players: Q,
    since: datetime,
    starts: dict[int, datetime],
    *,
    mend: bool,
) -> list[str]:
    """Rate these results again. Each player's history stands up to their start, or else `since`."""
    now = timezone.now()
    history = ClubChange.objects.filter(players)
    later = ClubResult.objects.filter(at__gte=since)
    was, should_be = _Histories(keep=False), _Histories(keep=mend)
    right = Book(_standings_after(history.filter(at__lt=since)), should_be.note)
    right.recall_gains(players, at__lt=since, result__match__in=later.values("match"))
    stored = Book(ClubStanding.objects.filter(players), was.note)
    recent = history.filter(at__gte=since).annotate(match=F("result__match"))
    for change in recent.order_by("at", "pk").iterator():
        if change.at < starts.get(change.player_id, since):
            right.follow(change, change.match)
        else:
            was.note(change)
    for result in results:
        right.enter(result)
    right.pass_time(now)
    # A reduction that the job has yet to make is owed work, not a difference.
    stored.pass_time(now)

    differences = []
    for player_id in sorted({*stored.standings, *was.digests, *right.standings}):
        standing = right.standings.get(player_id)
        faults = _compare(stored.standings.get(player_id), standing)
        if was.digests.get(player_id) != should_be.digests.get(player_id):
            faults.append("history doesn't follow from the results")
        if faults:
            name = Player.objects.get(pk=player_id).username
            differences += [f"{name}: club {fault}" for fault in faults]
        if faults and mend:
            start = starts.get(player_id, since)
            ClubChange.objects.filter(player=player_id, at__gte=start).delete()
            if standing:
                save([standing], should_be.kept[player_id])
            else:
                ClubStanding.objects.filter(pk=player_id).delete()
                _touch(player_id)
    return differences


def _standings_after(history: QuerySet[ClubChange]) -> Iterable[ClubStanding]:
    for row in history.values("player").annotate(
        total=Sum("change"),
        best=Max("rating"),
        won=Count("result", filter=Q(win__gt=0)),
        lost=Count("result", filter=Q(win=0)),
        changed_at=Max("at"),
        legend_since=Min("at", filter=Q(rating__gte=club.LEGEND)),
    ):
        yield ClubStanding(
            player_id=row["player"],
            rating=row["total"],
            best=row["best"],
            won=row["won"],
            lost=row["lost"],
            changed_at=row["changed_at"],
            idle_due=next_reduction(row["total"], row["changed_at"]),
            legend_since=row["legend_since"],
        )


def _compare(stored: ClubStanding | None, rebuilt: ClubStanding | None) -> list[str]:
    pairs = ((name, getattr(stored, name, None), getattr(rebuilt, name, None)) for name in STANDING)
    return [f"{name} is {was}, should be {right}" for name, was, right in pairs if was != right]


def save(standings: Iterable[ClubStanding], changes: list[ClubChange]) -> None:
    ClubChange.objects.bulk_create(changes, batch_size=500)
    for standing in ClubStanding.objects.bulk_create(
        standings, update_conflicts=True, unique_fields=["player"], update_fields=STANDING
    ):
        _touch(standing.pk)


def _touch(player_id: int) -> None:
    # After the commit, so that the club's lock is never held while waiting for a player's row.
    transaction.on_commit(partial(touch, player_id))
