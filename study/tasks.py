from common import jobs
from common.jobs import job
from games.tasks import answer_waiting_questions
from study.services import grades
from study.services import work as study_work


@job(queue="hints", time_limit=180)
def work() -> None:
    """It queues itself again after each slice, so that the worker's heartbeat gets through."""
    if study_work.run_slice(answer_waiting_questions):
        jobs.enqueue("study.tasks.work")


@job(every=10, queue="hints", time_limit=180)
def sweep() -> None:
    """Picks up work whose message was lost. It queues nothing, so sweeps don't multiply."""
    study_work.run_slice(answer_waiting_questions)


@job()
def ask_for_levels(first: int, last: int) -> None:
    grades.record_request(range(first, last + 1))
