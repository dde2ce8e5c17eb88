"""Choosing which par to prove next, and keeping what each search establishes."""

import time
from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone

from freecell_site.support import locks
from games.solver.results import Bounds
from sectors import pars
from sectors.models import Proof

# The positions that each effort may store. The last is limited by memory alone.
BUDGETS = (300_000, 3_000_000, None)
# How long a search of each effort is left to its worker before another may begin it again.
LEASES = (timedelta(minutes=1), timedelta(minutes=3), timedelta(minutes=30))
# A search that has died this often counts as done, so that one deal can't block the rest.
MOST_STARTS = 3


def work_for(seconds: float) -> None:
    """Search at least once, and again while time is left. Other solver jobs then get a turn."""
    stop = time.monotonic() + seconds
    while (proof := _claim_next()) is not None:
        _search(proof)
        if time.monotonic() >= stop:
            return


def next_owed() -> Proof | None:
    """Played games first, and cheap searches before dear ones."""
    now = timezone.now()
    free = Q(started_at=None)
    for effort, lease in enumerate(LEASES):
        free |= Q(effort=effort, started_at__lt=now - lease)
    worth_trying = Q(effort__lt=len(BUDGETS)) | Q(memory_mb__lt=settings.FREECELL_SOLVER_MEMORY_MB)
    owed = Proof.objects.filter(free, worth_trying, state=Proof.State.OPEN).order_by("effort", "pk")
    return owed.filter(game__holder__isnull=False).first() or owed.first()


def _claim_next() -> Proof | None:
    while next_owed():
        with locks.hold("proofs"):
            proof = next_owed()
            if proof and proof.starts >= MOST_STARTS:
                _finish(proof, Bounds(proof.cells_at_least, proof.moves_at_least))
            elif proof:
                proof.effort = min(proof.effort, len(BUDGETS) - 1)
                Proof.objects.filter(pk=proof.pk).update(
                    effort=proof.effort, starts=F("starts") + 1, started_at=timezone.now()
                )
                return proof
    return None


def _search(proof: Proof) -> None:
    from games.solver.par import prove  # Here, so that only the solver's worker loads numba.

    result = prove(
        proof.pk,
        memory_mb=settings.FREECELL_SOLVER_MEMORY_MB,
        max_positions=BUDGETS[proof.effort],
        known=Bounds(proof.cells_at_least, proof.moves_at_least),
    )
    if result.proven and result.win:
        pars.store(proof.pk, result.win.solution)
    else:
        _finish(proof, result.bounds)


def _finish(proof: Proof, bounds: Bounds) -> None:
    Proof.objects.filter(pk=proof.pk, state=Proof.State.OPEN).update(
        effort=proof.effort + 1,
        starts=0,
        started_at=None,
        memory_mb=settings.FREECELL_SOLVER_MEMORY_MB,
        cells_at_least=bounds.cells_at_least,
        moves_at_least=bounds.moves_at_least,
    )
