"""A player's best win of each deal, as a file that can be imported again."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from common.formatting import score_words
from games.models import Origin, SavedLine
from games.rules import entries
from games.rules.deals import Variant
from games.rules.moves import read_moves
from imports.models import MAX_ENTRIES
from players.models import Player
from sectors.models import Post
from sectors.rules import numbering


class Best(NamedTuple):
    """Sorted, the better of two wins comes first, and a line before an equal post."""

    cells: int
    moves: int
    is_post: bool
    pk: int


def parts(player: Player) -> list[list[Best]]:
    """By deal, in as few files as the limit of an import allows.

    Posts count as well as lines, since a post outlasts its line.
    """
    best: dict[tuple[bool, int, int, str], Best] = {}
    for deal, columns, layout, win in _wins(player):
        key = (not deal, deal or 0, columns, "" if deal else layout)
        best[key] = min(win, best.get(key, win))
    found = [best[key] for key in sorted(best)]
    return [found[at : at + MAX_ENTRIES] for at in range(0, len(found), MAX_ENTRIES)]


def text_of(part: list[Best]) -> str:
    lines = SavedLine.objects.select_related("tree").in_bulk(w.pk for w in part if not w.is_post)
    posts = Post.objects.defer("timings").in_bulk(w.pk for w in part if w.is_post)
    rows = ((posts if win.is_post else lines).get(win.pk) for win in part)
    with translation.override(settings.LANGUAGE_CODE):  # The headings are read back in English.
        return "\n".join(
            _of_post(row) if isinstance(row, Post) else _of_line(row) for row in rows if row
        )


def _wins(player: Player) -> Iterator[tuple[int | None, int, str, Best]]:
    own = SavedLine.objects.filter(tree__player=player, score_cells__isnull=False)
    fields = ("tree__deal", "tree__columns", "tree__layout", "score_cells", "score_moves", "pk")
    for deal, columns, layout, cells, moves, pk in own.exclude(origin=Origin.COPIED).values_list(
        *fields
    ):
        yield deal, columns, layout, Best(cells or 0, moves or 0, False, pk)
    # A post that came after its deal's moves were public could be a copy.
    posts = player.posts.filter(voided_at=None, was_public=False)
    for deal, cells, moves, pk in posts.values_list("game", "cells_used", "moves", "pk"):
        yield deal, numbering.COLUMNS, "", Best(cells, moves, True, pk)


def _of_line(line: SavedLine) -> str:
    tree, remark = line.tree, score_words(line.score_cells or 0, line.score_moves or 0)
    variant = Variant(tree.columns, line.cells)
    return entries.write(line.moves, variant, deal=tree.deal, deck=tree.deck, remark=remark)


def _of_post(post: Post) -> str:
    remark = score_words(post.cells_used, post.moves)
    return entries.write(read_moves(post.solution), post.variant, deal=post.game_id, remark=remark)
