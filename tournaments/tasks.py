from django.utils import timezone

from common.jobs import job
from ratings.club import services as rating_services
from tournaments.services import deadlines, waiting

REDUCE_EVERY_SECONDS = 600


@job(every=5)
def enforce_deadlines() -> None:
    waiting.expire_overdue()
    deadlines.enforce_all()


@job(every=REDUCE_EVERY_SECONDS)
def reduce_idle_ratings() -> None:
    rating_services.reduce_idle(timezone.now())
