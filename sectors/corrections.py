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
    changes = []
    with ledger.turn():
        for batch in derived.batches(post_ids):
            posts = Post.objects.filter(pk__in=batch, voided_at__isnull=voided)
            touched = list(posts.values_list("game", "player"))
            posts.update(voided_at=timezone.now() if voided else None)
            changed = records.replay({deal for deal, _ in touched}, write=True)
            affected = {player for _, player in touched} | _players_in(changed)
            changes += changed + tallies.recount(affected, write=True)
            players.touch(*affected)
        ledger.settle_soon()
    return changes


def _players_in(changes: list[Difference]) -> set[int]:
    rows = [row for change in changes for row in (change.stored, change.right)]
    return {row[field] for row in rows for field in _PLAYER_FIELDS if row.get(field)}
