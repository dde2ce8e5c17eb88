from freecell_site.support.jobs import job
from sectors import proofs

SLICE_SECONDS = 5


@job(every=SLICE_SECONDS, queue="solver", time_limit=int(proofs.EFFORTS[-1].lease.total_seconds()))
def prove_pars() -> None:
    proofs.work_for(SLICE_SECONDS)
