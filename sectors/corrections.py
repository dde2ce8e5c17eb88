"""Voiding and restoring posts. Only the games and players that they touch are recomputed."""

from collections.abc import Collection

from django.utils import timezone

from freecell_site.support import derived
from freecell_site.support.derived import Difference
from players import services as players
from sectors import ledger, records, tallies
from sectors.models import Post

_PLAYER_FIELDS = ("player_id", "previous_holder_id", "holder_id")


def set_voided(post_ids: Collection[int], *, voided: bool) -> list[Difference]:
    """Returns what changed among takes, games and players' tallies. Leads and ranks are queued."""
    changes: list[Difference] = []
    deals, affected = set[int](), set[int]()
    with ledger.turn():
        for batch in derived.batches(post_ids):
            posts = Post.objects.filter(pk__in=batch, voided_at__isnull=voided)
            for deal, player, take in posts.values_list("game", "player", "take"):
                affected.add(player)
                # Without a post that took nothing, its game's history is the same.
                if take or not voided:
                    deals.add(deal)
            posts.update(voided_at=timezone.now() if voided else None)
        for batch in derived.batches(deals):
            changes += records.replay(batch, write=True)
        for batch in derived.batches(affected | _players_in(changes)):
            changes += tallies.recount(batch, write=True)
            players.mark_stale(batch)
        ledger.settle_soon()
    return changes


def _players_in(changes: list[Difference]) -> set[int]:
    rows = [row for change in changes for row in (change.stored, change.right)]
    return {row[field] for row in rows for field in _PLAYER_FIELDS if row.get(field)}
