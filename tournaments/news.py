"""Letting people know that something has happened at a table."""

from functools import partial

from django.db import transaction
from django.db.models import F

from players.services import notify
from tournaments.models import Table


def redraw(table_id: int) -> None:
    """Every open copy of the table's page fetches itself again at its next poll."""
    Table.objects.filter(pk=table_id).update(version=F("version") + 1)


def tell(player_id: int, text: str, url: str, link_text: str, actor_id: int | None = None) -> None:
    # After the commit, so that the club's lock is never held while waiting for a player's row.
    transaction.on_commit(
        partial(notify, player_id, text, url=url, link_text=link_text, actor_id=actor_id)
    )
