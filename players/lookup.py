"""Finding players by any part of their name, ignoring case."""

from typing import Any

from players.models import Player
from players.models.player import NAME_LENGTH

MOST_FOUND = 20


def search(text: str) -> list[Any]:
    """Rows of `Player.TABLE_FIELDS`: names that start with the text, then names that hold it."""
    if not (text.isascii() and 0 < len(text) <= NAME_LENGTH):
        return []
    wanted = text.lower().encode()
    found: dict[int, Any] = {}
    # One name may hold the text several times, and so be found in several rows.
    for is_whole, most_rows in ((True, MOST_FOUND), (False, MOST_FOUND * 5)):
        players = Player.objects.filter(
            name_tails__is_whole__in=[is_whole],  # As `in`, SQLite sees that the index serves.
            name_tails__tail__gte=wanted,
            name_tails__tail__lt=wanted + b"\xff",
            deleted_at=None,
        ).order_by("name_tails__tail")
        for row in players.values_list(*Player.TABLE_FIELDS, named=True)[:most_rows]:
            found.setdefault(row.pk, row)
            if len(found) == MOST_FOUND:
                return list(found.values())
    return list(found.values())
