"""Bringing leads, freezes, offices, ranks and ratings up to date."""

from collections.abc import Collection, Iterable

from django.conf import settings
from django.db.models import F, QuerySet, Value
from django.utils import timezone

from common import derived
from common.derived import Difference, among
from common.live.topics import publish
from players import services as players
from players.models import Player
from players.notifications import Message
from players.ranks import Office, Rank
from players.topics import CHAMPIONSHIP
from ratings.championship import ranks
from ratings.models import DeferredRank, Promotion, RatingChange
from ratings.notifications import GoldEarned, RankChanged
from sectors.models import Game, Group, Sector
from sectors.rules import numbering
from sectors.services import corrections, leads, ledger
from sectors.services.tallies import WIN_FIELDS

_FIELDS = ("position", "rank", "rating")
_TALLIES = ("points", *WIN_FIELDS.values())
_OFFICES = (
    (Group, "lieutenant_id", Office.GROUP_LIEUTENANT),
    (Group, "lead_id", Office.GROUP_LEAD),
    (Sector, "lieutenant_id", Office.SECTOR_LIEUTENANT),
    (Sector, "lead_id", Office.SECTOR_LEAD),
)
_SECTORS_PER_BATCH = 5
_PLAYERS_PER_BATCH = 200


def stale_players() -> QuerySet[Player]:
    return Player.objects.filter(stale_since__isnull=False).order_by("stale_since")


def players_to_rank() -> QuerySet[Player]:
    return stale_players().exclude(pk__in=DeferredRank.objects.values("pk"))


def update_standings() -> None:
    """Do all the pending work, in short transactions. With none it takes no lock."""
    corrections.replay_pending()
    ready = players_to_rank()
    has_work = iter(lambda: ready.exists() or leads.pending_groups().exists(), False)
    for _ in derived.with_pauses(has_work):
        with ledger.championship_lock():
            sectors = sorted(_pending_sectors())
            leads.update_and_notify(sectors[:_SECTORS_PER_BATCH])
            # A best rank is permanent, so no rank is judged on leads that are still out of date.
            if len(sectors) <= _SECTORS_PER_BATCH:
                batch = list(ready.values_list("pk", flat=True)[:_PLAYERS_PER_BATCH])
                _notify_of_new_ranks(rerank(batch, write=True))


def defer(player_ids: Iterable[int]) -> None:
    """Leave these players' ranks alone until `resume`: a correction is only partly made."""
    rows = [DeferredRank(player_id=pk) for pk in player_ids]
    DeferredRank.objects.bulk_create(rows, ignore_conflicts=True)


def resume() -> None:
    with ledger.championship_lock():
        DeferredRank.objects.all().delete()
        ledger.request_standings_update()


def forecast(changes: list[Difference]) -> list[Difference]:
    """What these changes of records and tallies would do to leads and ranks. Only reads.

    Work that is pending is taken as done, both before and after.
    """
    sectors = {numbering.sector_of(change.key) for change in changes if change.model is Game}
    pending = _pending_sectors()
    leads_before = _leads(pending, [])
    leads_after = _leads(pending | sectors, changes)
    of_leads = derived.between(leads_before, leads_after)
    ranked = corrections.players_in(changes + of_leads)
    of_ranks = derived.between(_ranks(ranked, leads_before), _ranks(ranked, changes + leads_after))
    return of_leads + of_ranks


def up_to_date_rank(player: Player) -> Rank:
    """Their rank as it will be when the pending work has been done. Only reads."""
    wrong = _ranks({player.pk}, _leads(_pending_sectors(), []))
    return Rank(wrong[0].right["rank"] if wrong else player.rank)


def _pending_sectors() -> set[int]:
    return set(leads.pending_groups().values_list("sector", flat=True))


def _leads(sectors: set[int], changes: list[Difference]) -> list[Difference]:
    assumed, batches = derived.assume(changes), derived.batches(sectors, _SECTORS_PER_BATCH)
    return [d for batch in batches for d in leads.refresh(batch, write=False, assumed=assumed)]


def _ranks(player_ids: set[int], changes: list[Difference]) -> list[Difference]:
    assumed, batches = derived.assume(changes), derived.batches(player_ids)
    return [d for batch in batches for d in rerank(batch, write=False, assumed=assumed)]


def rerank(
    player_ids: Collection[int], *, write: bool, assumed: derived.Assumed | None = None
) -> list[Difference]:
    """Where their offices, ranks and ratings are wrong. Writing needs the championship lock."""
    assumed = assumed or {}
    offices: dict[int, int] = {}
    for model, column, office in _OFFICES:
        holders = dict(model.objects.filter(among(column, player_ids)).values_list("pk", column))
        holders.update({pk: row[column] for pk, row in assumed.get(model, {}).items()})
        offices.update(dict.fromkeys(holders.values(), office.value))

    rows = Player.objects.filter(among("pk", player_ids))
    stored, right = {}, {}
    for pk, *values in rows.values_list("pk", *_FIELDS, *_TALLIES):
        stored[pk], (points, *wins) = tuple(values[:3]), values[3:]
        if tallies := assumed.get(Player, {}).get(pk):
            points, *wins = (tallies[name] for name in _TALLIES)
        held = offices.get(pk, 0)
        rank = ranks.rank_for(points, dict(zip(WIN_FIELDS, wins, strict=True)), held)
        right[pk] = (held, rank.value, ranks.rating_for(points, rank))

    wrong = derived.compare(Player, _FIELDS, stored, right)
    if write:
        derived.correct(wrong, version="page_version")
        rows.filter(stale_since__isnull=False).update(stale_since=None)
        _keep_history(wrong)
        publish(CHAMPIONSHIP)
    return wrong


def _keep_history(changes: list[Difference]) -> None:
    now = timezone.now()
    moved = [change for change in changes if change.right["rating"] != change.stored["rating"]]
    derived.insert(
        RatingChange, [{"player_id": c.key, "rating": c.right["rating"], "at": now} for c in moved]
    )
    if risen := [c.key for c in changes if c.right["rank"] > c.stored["rank"]]:
        rows = Player.objects.filter(pk__in=risen)
        promoted = rows.filter(rank__gt=F("best_rank"))
        derived.insert(Promotion, list(promoted.values("rank", player_id=F("pk"), at=Value(now))))
        promoted.update(best_rank=F("rank"))
        rows.filter(rank__gte=ranks.GOLD_RANK).update(gold_earned=True)


def _notify_of_new_ranks(changes: list[Difference]) -> None:
    earlier = {c.key: c.stored["rank"] for c in changes if c.stored["rank"] != c.right["rank"]}
    messages: dict[int, Message] = {}
    for player in Player.objects.filter(pk__in=earlier):
        before = earlier[player.pk]
        if before < ranks.GOLD_RANK <= player.rank and settings.FREECELL_GOLD == "earned":
            messages[player.pk] = GoldEarned.of(player)
        else:
            messages[player.pk] = RankChanged(before, player.rank)
    if messages:
        players.notify_each(messages)
