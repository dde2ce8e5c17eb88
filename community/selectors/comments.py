from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from community.models import Comment
from players.models import Player
from players.selectors import is_listed


class Row(NamedTuple):
    """It has what the `ranked_link` filter needs of its author."""

    pk: int
    text: str
    mentions: list[str]
    created_at: datetime
    edited_at: datetime | None
    is_pinned: bool
    username: str
    is_simulated: bool
    rank: int


_FIELDS = (*Row._fields[:6], *(f"author__{name}" for name in Player.LINK_FIELDS))
_SHOWN = Comment.objects.filter(is_listed("author"), hidden_at=None).order_by("-pk")


def shown(viewer: Player | None = None) -> QuerySet[Comment]:
    """The latest first, without those of banned players or of anyone whom the viewer blocks."""
    return _SHOWN.exclude(author__in=viewer.blocks.values("blocked")) if viewer else _SHOWN.all()


def rows(comments: QuerySet[Comment], most: int) -> list[Row]:
    return list(map(Row._make, comments.values_list(*_FIELDS)[:most]))
