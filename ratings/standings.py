"""Bringing leads, freezes, positions, ranks and ratings up to date."""

from collections.abc import Collection

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from freecell_site.support import derived
from freecell_site.support.derived import Difference, among
from players import services as players
from players.models import Player
from players.standing import Position, Rank
from ratings import ranks
from ratings.models import RatingChange
from sectors import leads, ledger
from sectors.models import Group, Sector
from sectors.tallies import WIN_FIELDS

_FIELDS = ("position", "rank", "rating")
_OFFICES = (
    (Group, "lieutenant", Position.GROUP_LIEUTENANT),
    (Group, "lead", Position.GROUP_LEAD),
    (Sector, "lieutenant", Position.SECTOR_LIEUTENANT),
    (Sector, "lead", Position.SECTOR_LEAD),
)
_SECTORS_PER_TURN = 10
_PLAYERS_PER_TURN = 500


def owed_players() -> QuerySet[Player]:
    return Player.objects.filter(stale_since__isnull=False).order_by("stale_since")


def settle() -> None:
    """Do all the owed work, in short turns. With nothing owed it takes no lock."""
    while owed_players().exists() or leads.owed_groups().exists():
        with ledger.turn():
            sectors = sorted(set(leads.owed_groups().values_list("sector", flat=True)))
            if sectors:
                leads.tell_the_displaced(leads.refresh(sectors[:_SECTORS_PER_TURN], write=True))
            # A best rank is for good, so no rank is judged on leads that are still out of date.
            if len(sectors) <= _SECTORS_PER_TURN:
                owed = list(owed_players().values_list("pk", flat=True)[:_PLAYERS_PER_TURN])
                _tell_of_new_ranks(rerank(owed, write=True))


def rerank(player_ids: Collection[int], *, write: bool) -> list[Difference]:
    """Where their positions, ranks and ratings are wrong. Writing needs the ledger's turn."""
    positions: dict[int, int] = {}
    for model, office, position in _OFFICES:
        holders = model.objects.filter(among(office, player_ids))
        positions.update(dict.fromkeys(holders.values_list(office, flat=True), position.value))

    rows = Player.objects.filter(among("pk", player_ids))
    stored, right = {}, {}
    for pk, *values in rows.values_list("pk", *_FIELDS, "points", *WIN_FIELDS.values()):
        stored[pk], (points, *wins) = tuple(values[:3]), values[3:]
        held = positions.get(pk, 0)
        rank = ranks.rank_for(points, dict(zip(WIN_FIELDS, wins, strict=True)), held)
        right[pk] = (held, rank.value, ranks.rating_for(points, rank))

    wrong = derived.compare(Player, _FIELDS, stored, right)
    if write:
        derived.correct(wrong, version="page_version")
        rows.filter(stale_since__isnull=False).update(stale_since=None)
        _keep_history(wrong)
    return wrong


def _keep_history(changes: list[Difference]) -> None:
    now = timezone.now()
    moved = [change for change in changes if change.right["rating"] != change.stored["rating"]]
    derived.insert(
        RatingChange, [{"player_id": c.key, "rating": c.right["rating"], "at": now} for c in moved]
    )
    if risen := [c.key for c in changes if c.right["rank"] > c.stored["rank"]]:
        rows = Player.objects.filter(pk__in=risen)
        rows.filter(rank__gt=F("best_rank")).update(best_rank=F("rank"))
        rows.filter(rank__gte=ranks.GOLD_RANK).update(gold_earned=True)


def _tell_of_new_ranks(changes: list[Difference]) -> None:
    for change in changes:
        before, after = Rank(change.stored["rank"]), Rank(change.right["rank"])
        if after == before:
            continue
        text = f"You have reached the rank of {after.label}."
        if after < before:
            text = f"Your rank is now {after.label}: you no longer meet what {before.label} needs."
        elif before < ranks.GOLD_RANK <= after and settings.FREECELL_GOLD == "earned":
            text += " You are Gold for good, so your one-cell wins count in full."
        players.notify(change.key, text, url="/me/", link_text="See your standing")
