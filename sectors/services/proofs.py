"""Choosing which par to prove next, and keeping what each search establishes.

A worker takes a lease on a game, and renews it while it searches. So any number of workers, on
any hosts, share the games, and a dead worker's game is soon free again.
"""

import logging
import os
import time
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from common import locks
from games.solver import Bounds, Limits, ParResult
from sectors.models import Proof
from sectors.services import ledger, pars

logger = logging.getLogger(__name__)


class Effort(NamedTuple):
    positions: int | None
    seconds: int


EFFORTS = (Effort(1_000_000, 20), Effort(8_000_000, 120), Effort(None, 600))
# A search that has died this often counts as done, so that one deal can't block the rest.
MOST_STARTS = 3
# It outlasts compiling the solver, which can't be interrupted.
LEASE = timedelta(minutes=3)
PAUSE_EVERY_SECONDS = 5
LONGEST_SECONDS = EFFORTS[-1].seconds + int(LEASE.total_seconds())


class _LeaseLostError(Exception):
    pass


def work_for(seconds: float, meanwhile: Callable[[], None] = lambda: None) -> None:
    """Search at least once, and again while time is left, pausing now and then for `meanwhile`."""
    stop = time.monotonic() + seconds
    pauses = _Pauses(meanwhile)
    while (proof := _claim_next()) is not None:
        try:
            _search(proof, pauses)
        except _LeaseLostError:
            continue
        if time.monotonic() >= stop:
            return


def next_pending() -> Proof | None:
    """Played games first, and cheap searches before expensive ones."""
    free = Q(started_at=None) | Q(started_at__lt=timezone.now() - LEASE)
    worth_trying = Q(effort__lt=len(EFFORTS)) | Q(memory_mb__lt=settings.FREECELL_SOLVER_MEMORY_MB)
    pending = Proof.objects.filter(free, worth_trying, state=Proof.State.OPEN).order_by(
        "effort", "pk"
    )
    return pending.filter(game__holder__isnull=False).first() or pending.first()


class _Pauses:
    def __init__(self, meanwhile: Callable[[], None]) -> None:
        self.meanwhile, self.last = meanwhile, time.monotonic()

    def take_if_due(self, proof: Proof) -> None:
        if time.monotonic() - self.last >= PAUSE_EVERY_SECONDS:
            now = timezone.now()
            if not _leased(proof).update(started_at=now):
                raise _LeaseLostError
            proof.started_at = now
            self.meanwhile()
            self.last = time.monotonic()


def _leased(proof: Proof) -> QuerySet[Proof]:
    """The proof's row, unless its lease has run out and another worker has taken it."""
    return Proof.objects.filter(pk=proof.pk, state=Proof.State.OPEN, started_at=proof.started_at)


def _claim_next() -> Proof | None:
    while next_pending():
        with locks.hold(locks.PROOFS):
            proof = next_pending()
            if proof and proof.starts >= MOST_STARTS:
                _finish(proof)
            elif proof:
                proof.effort, proof.started_at = min(proof.effort, len(EFFORTS) - 1), timezone.now()
                Proof.objects.filter(pk=proof.pk).update(
                    effort=proof.effort, starts=F("starts") + 1, started_at=proof.started_at
                )
                return proof
    return None


def _search(proof: Proof, pauses: _Pauses) -> None:
    from games.solver.par import prove  # Here, so that only the solver's worker loads numba.

    limits = Limits.of(
        positions=EFFORTS[proof.effort].positions,
        seconds=EFFORTS[proof.effort].seconds,
        memory_mb=settings.FREECELL_SOLVER_MEMORY_MB,
        checkpoint=lambda _: pauses.take_if_due(proof),
    )
    result = prove(proof.pk, limits, Bounds(proof.cells_at_least, proof.moves_at_least))
    if result.proven and result.win:
        pars.store(proof.pk, result.win.solution)
        logger.info("Process %d proved the par of game %d.", os.getpid(), proof.pk)
        return
    _narrow(proof, result)
    with ledger.championship_lock():
        _finish(proof)
        ledger.invalidate_pages([proof.game.sector_id])


def _narrow(proof: Proof, result: ParResult) -> None:
    """Only the score of an unproved win is kept: its moves would take the game for anyone."""
    proof.cells_at_least = result.bounds.cells_at_least
    proof.moves_at_least = result.bounds.moves_at_least
    if result.win and (proof.best_found is None or result.win.score < proof.best_found):
        proof.best_cells, proof.best_moves = result.win.score


def _finish(proof: Proof) -> None:
    _leased(proof).update(
        effort=proof.effort + 1,
        starts=0,
        started_at=None,
        memory_mb=settings.FREECELL_SOLVER_MEMORY_MB,
        cells_at_least=proof.cells_at_least,
        moves_at_least=proof.moves_at_least,
        best_cells=proof.best_cells,
        best_moves=proof.best_moves,
    )
