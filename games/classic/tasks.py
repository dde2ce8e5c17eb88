"""The jobs that need the solver. Each imports it itself, so that a web process never does."""

from freecell_site.support.jobs import job
from games.classic import refill
from games.classic.assist import questions

POSITIONS_PER_POOLED_DEAL = 100_000


@job(every=10, queue="solver")
def refill_pools() -> None:
    if refill.shortages():
        from games.solver import fast

        fast.warm_up()
        refill.refill(lambda start: fast.search(start, max_positions=POSITIONS_PER_POOLED_DEAL))


@job(queue="hints", time_limit=60)
def answer_question(advice_id: int) -> None:
    from games.solver import fast

    questions.answer(advice_id, lambda position, seconds: fast.search(position, seconds=seconds))
