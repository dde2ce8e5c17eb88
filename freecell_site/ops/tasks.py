from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from freecell_site.ops import file_queue
from freecell_site.ops.models import Heartbeat
from freecell_site.support import hooks
from freecell_site.support.jobs import job

QUEUE_FILE_LIFE = timedelta(days=1)


@job(every=10)
def heartbeat() -> None:
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})


@job(every=3600, time_limit=900)
def prune() -> None:
    now = timezone.now()
    file_queue.prune(settings.FREECELL_DATA_DIR / "queue", (now - QUEUE_FILE_LIFE).timestamp())
    Session.objects.filter(expire_date__lt=now).delete()
    hooks.call("prune", now=now)
