"""The job: a little work on one collection at a time, so that it holds up no other."""

import time
from datetime import timedelta

from django.utils import timezone, translation

from common import jobs, locks
from common.live.topics import publish
from common.throttle import Throttled
from imports.models import Collection, Entry
from imports.services import steps
from players.locks import AccountDeletedError

# The standings job shares the queue, and must not wait long.
SECONDS_AT_A_TIME = 0.5
WRITES_BETWEEN_PAUSES = 20
# A collection that has been due for this long has lost its message.
STALLED_AFTER = timedelta(seconds=10)
# Long enough that the player's own posts meanwhile find the throttle open.
THROTTLED_WAIT = timedelta(minutes=1)

Status, State = Collection.Status, Entry.State
# Every win is kept before any is posted, so that the throttle delays only the posts.
_STEPS = {
    Status.CHECKING: ((State.UNCHECKED, steps.check),),
    Status.SAVING: ((State.CHECKED, steps.keep), (State.TO_POST, steps.post)),
}
_NEXT = {Status.CHECKING: Status.READY, Status.SAVING: Status.DONE}


def work_on(collection_id: int, seconds: float = SECONDS_AT_A_TIME) -> None:
    """Work for about that long, and queue the rest."""
    due = Collection.objects.filter(pk=collection_id, due_at__isnull=False)
    collection = due.select_related("player").first()
    if collection is None:
        return
    unchanged = due.filter(status=collection.status)
    try:
        with translation.override(collection.language):
            is_finished = _work(collection, until=time.monotonic() + seconds)
    except Throttled as wait:
        delay = max(timedelta(seconds=wait.seconds), THROTTLED_WAIT)
        unchanged.filter(due_at=collection.due_at).update(due_at=timezone.now() + delay)
    except AccountDeletedError:
        unchanged.update(due_at=None)
    else:
        if is_finished:
            unchanged.update(status=_NEXT[Status(collection.status)], due_at=None)
        elif unchanged.update(due_at=timezone.now()):
            jobs.enqueue("imports.tasks.work_on", collection_id)
    publish(collection.topic)


def resume_stalled() -> None:
    """Those whose message was lost, or whose wait for the throttle is over."""
    stalled = Collection.objects.filter(due_at__lte=timezone.now() - STALLED_AFTER)
    for pk in list(stalled.order_by("due_at").values_list("pk", flat=True)):
        jobs.enqueue("imports.tasks.work_on", pk)


def _work(collection: Collection, until: float) -> bool:
    """Says whether it finished."""
    player, done = collection.player, 0
    for state, step in _STEPS[Status(collection.status)]:
        while entry := collection.entries.filter(state=state).order_by("number").first():
            if done and time.monotonic() >= until:
                return False
            if state == State.TO_POST:
                player.refresh_from_db()  # The posts so far may have changed their rank.
            step(player, entry)
            done += 1
            if collection.status == Status.SAVING and done % WRITES_BETWEEN_PAUSES == 0:
                locks.pause_for_other_writers()
    return True
