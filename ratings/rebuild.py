"""Checking or rebuilding everything that is derived from the ledger of posts.

Each layer is worked out from the one before: takes and records from posts, leads and tallies from
those, ranks from leads and tallies. When no layer differs, the live state equals a replay.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import NamedTuple

from django.db import connection

from freecell_site.support import derived, locks
from freecell_site.support.derived import Difference
from players.models import Player
from players.services import touch
from ratings import standings
from sectors import leads, ledger, records, tallies
from sectors.models import Game, Post, Sector, Take

Progress = Callable[[str, int, int], None]


class _Layer(NamedTuple):
    name: str
    work: Callable[..., list[Difference]]
    keys: Iterable[int]
    batch_size: int


def differences(*, write: bool, progress: Progress = lambda *_: None) -> Iterator[Difference]:
    """Everything that is wrong. The site can stay up meanwhile.

    With `write`, each batch is corrected in a short turn of its own. Without it, the whole is read
    from one snapshot, leaving out the leads and ranks that are already owed to the standings job.
    """
    _refresh_statistics()
    with nullcontext() if write else locks.snapshot():
        sectors = set(Sector.objects.values_list("pk", flat=True))
        if not write:
            sectors -= set(leads.owed_groups().values_list("sector", flat=True))
        for layer in (
            _Layer("games", records.replay, Game.objects.values_list("pk", flat=True), 100),
            _Layer("sectors", leads.refresh, sectors, 10),
            _Layer("players", _players, Player.objects.values_list("pk", flat=True), 500),
        ):
            batches = derived.batches(layer.keys, layer.batch_size)
            done, total = 0, sum(map(len, batches))
            for batch in batches:
                with ledger.turn() if write else nullcontext():
                    found = layer.work(batch, write=write)
                done += len(batch)
                progress(layer.name, done, total)
                yield from found


def _players(ids: list[int], *, write: bool) -> list[Difference]:
    """Tallies and ranks in one turn, so that no rank has to be marked as owed in between."""
    wrong = tallies.recount(ids, write=write)
    if write:
        touch(*(difference.key for difference in wrong))
        return wrong + standings.rerank(ids, write=True)
    owed = standings.owed_players().filter(pk__in=ids).values_list("pk", flat=True)
    return wrong + standings.rerank(set(ids) - set(owed), write=False)


def _refresh_statistics() -> None:
    """Until PostgreSQL has surveyed a freshly loaded table, it reads all of it for each batch."""
    if connection.vendor == "postgresql":
        tables = (model._meta.db_table for model in (Post, Take, Game, Player))
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(tables)}")
