from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from common import batches, hooks
from common.jobs import job
from common.live import topics
from games.services import refill
from ops import file_queue, heartbeats
from sectors.services import proofs
from study.services import stock

QUEUE_FILE_LIFE = timedelta(days=1)
# Beat wakes one solver worker every 5 seconds, so this keeps up to 60 of them busy.
PROVING_SECONDS = 300


@job(every=10)
def heartbeat() -> None:
    heartbeats.record("default")


@job(every=10, queue="hints")
def hints_heartbeat() -> None:
    heartbeats.record("hints")


@job(every=5, queue="solver", time_limit=PROVING_SECONDS + proofs.LONGEST_SECONDS)
def solve() -> None:
    """The queue's only job. A second one would wait behind one long proof after another."""
    _short_solver_work()
    proofs.work_for(PROVING_SECONDS, meanwhile=_short_solver_work)


def _short_solver_work() -> None:
    heartbeats.record("solver")
    refill.refill_pools()
    stock.refill()


@job(every=60)
def prune_topic_changes() -> None:
    topics.prune(timezone.now())


@job(every=3600, time_limit=900)
def prune() -> None:
    now = timezone.now()
    file_queue.prune(settings.FREECELL_DATA_DIR / "queue", (now - QUEUE_FILE_LIFE).timestamp())
    batches.delete(Session.objects.filter(expire_date__lt=now))
    for app in hooks.maintenance:
        app.prune(now)
