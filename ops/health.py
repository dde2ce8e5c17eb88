"""Is the site keeping up? `/healthz` and the moderators' front page both ask here."""

import shutil
from dataclasses import dataclass, field
from datetime import datetime

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone

from common import hooks
from ops import outages
from ops.models import Heartbeat
from ops.postgresql import status
from sectors.services import proofs

LEAST_FREE_MB = 20
# How long each of the solver's workers may be too busy to answer.
BUSY_SECONDS = {"hints": 0, "solver": int(proofs.LEASE.total_seconds())}


@dataclass(frozen=True)
class Report:
    database: bool
    # Sentences for a person. There are none when all is well.
    problems: list[str]
    # Since a message from beat last reached the main worker; None if none ever has.
    heartbeat_seconds: int | None = None
    # The same for each other worker, counted from no earlier than when jobs last started up.
    silent_seconds: dict[str, int | None] = field(default_factory=dict)
    # For each kind of work, how long its oldest has been due; None if nothing is pending.
    owed_seconds: dict[str, int | None] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return not self.problems


def report() -> Report:
    try:
        status.raise_if_frozen()
        heartbeats = dict(Heartbeat.objects.values_list("queue", "at"))
        pending = {
            kind: _age(due) for app in hooks.maintenance for kind, due in app.pending_work().items()
        }
    except DatabaseError as error:
        outage = outages.from_exception(error)
        return Report(False, [f"{outage.summary if outage else 'The database is faulty'}."])
    late = settings.FREECELL_LATE_SECONDS
    heartbeat = _age(heartbeats.get("default"))
    silent = {queue: _age(heartbeats.get(queue)) for queue in BUSY_SECONDS}
    problems = [
        f"Work has been owed for {age} seconds: {kind}."
        for kind, age in pending.items()
        if age and age > late
    ]
    if heartbeat is None or heartbeat > late:
        problems.append("Jobs aren't running: look at beat, the worker and the queue.")
    else:
        problems += [
            f"The {queue} worker hasn't answered for {age} seconds."
            for queue, age in silent.items()
            if age and age > late + BUSY_SECONDS[queue]
        ]
    if status.is_read_only():
        problems.append(f"{outages.READ_ONLY}: PostgreSQL is read-only.")
    if shutil.disk_usage(settings.FREECELL_DATA_DIR).free < LEAST_FREE_MB << 20:
        problems.append(f"The data folder's disk has less than {LEAST_FREE_MB} MB free.")
    return Report(True, problems, heartbeat, silent, pending)


def _age(since: datetime | None) -> int | None:
    return max(int((timezone.now() - since).total_seconds()), 0) if since else None
