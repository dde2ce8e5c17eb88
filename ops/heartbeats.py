"""When each queue's worker last began a job that beat had sent it."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from common.jobs import Queue
from ops.models import Heartbeat


def record(queue: Queue) -> None:
    now = timezone.now()
    recently = now - timedelta(seconds=settings.FREECELL_LATE_SECONDS)
    queues = [queue]
    if queue == "default" and not Heartbeat.objects.filter(queue=queue, at__gt=recently).exists():
        # Jobs are only now starting, and the solver's workers may have to compile it first.
        queues = ["default", "solver", "hints"]
    Heartbeat.objects.bulk_create(
        [Heartbeat(queue=each, at=now) for each in queues],
        update_conflicts=True,
        unique_fields=["queue"],
        update_fields=["at"],
    )
