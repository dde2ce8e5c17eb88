from common.jobs import job
from games.hints import questions
from games.rules.position import Position
from games.solver import Outcome


@job(queue="hints", time_limit=60)
def answer_question(help_request_id: int) -> None:
    questions.answer(help_request_id, _search)


@job(queue="hints", time_limit=60)
def answer_hard_questions() -> None:
    questions.answer_fully(_search)


def answer_waiting_questions() -> None:
    """For longer work on this worker to call now and then, so that no hint waits for it."""
    if waiting := questions.waiting():
        for help_request_id in waiting:
            questions.answer(help_request_id, _search)
        questions.answer_fully(_search)


def _search(position: Position, max_positions: int) -> Outcome:
    from games.solver import fast  # Here, so that a web process never loads numba.

    return fast.search(position, max_positions=max_positions)
