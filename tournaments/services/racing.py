"""What a seated player does once the table has started. `at` is when their request arrived."""

from datetime import datetime, timedelta

from django.utils import timezone

from common.live.topics import publish
from games.models import Play
from ratings.club.services import club_lock
from tournaments.models import Departure, Frame, Phase, Racer, Seat
from tournaments.rules import judging
from tournaments.services import frames, knockout
from tournaments.services.updates import invalidate_table
from tournaments.topics import table_topic


def declare_ready(racer: Racer, at: datetime | None = None) -> None:
    """Too late, or a second time, it does nothing."""
    at = at or timezone.now()
    with club_lock():
        frame = Frame.objects.get(pk=racer.frame_id)
        if frame.phase != Phase.READY or _was_due(frame, at):
            return
        if not frame.racers.filter(pk=racer.pk, is_ready=False).update(is_ready=True):
            return
        invalidate_table(frame.table_id)
        if not frame.racers.filter(is_ready=False).exists():
            now = timezone.now()
            if not knockout.forfeit_if_left(frame, now):
                frames.count_down(frame, now)


def record_progress(play: Play) -> None:
    """Stamp verified moves with the time at which they reached the server.

    This runs while the racer's game is locked. It must not take the club's lock, whose holder may
    be waiting to close that game; `deadlines.enforce` decides the frame afterwards.
    """
    at = play.updated_at
    racer = Racer.objects.filter(play=play.pk)
    [(racer_id, table_id, times, started_at, deadline)] = racer.values_list(
        "pk", "frame__table", "times", "frame__started_at", "frame__deadline"
    )
    if started_at and deadline and at < deadline and play.cards_home != len(times):
        elapsed_ms = (at - started_at) // timedelta(milliseconds=1)
        racer.update(
            times=judging.with_cards_home(times, play.cards_home, elapsed_ms),
            won_at=at if play.is_won else None,
        )
        publish(table_topic(table_id), payload={"racer": racer_id, "cards": play.cards_home})


def backdate_win(play: Play) -> None:
    Racer.objects.filter(play=play, won_at__gt=play.ended_at).update(won_at=play.ended_at)


def resign(racer: Racer, at: datetime | None = None) -> None:
    """Give up the frame, though not the match. It does nothing once the race is over."""
    at = at or timezone.now()
    with club_lock():
        frame = Frame.objects.get(pk=racer.frame_id)
        if frame.phase == Phase.RACING and not _was_due(frame, at):
            frames.stop(frame, at, quitter=racer.seat)
            knockout.advance(frame, timezone.now())


def withdraw(seat: Seat, why: Departure, at: datetime) -> None:
    """Lose any frame under way, and forfeit whatever would have followed.

    A ready check or a race that was over by then is left for `deadlines.enforce` to decide.
    """
    with club_lock():
        seat.held, seat.departure = False, why
        seat.save(update_fields=["held", "departure"])
        invalidate_table(seat.table_id)
        frame = Frame.objects.filter(racers__seat=seat, deadline__isnull=False).first()
        if frame is None or (frame.phase != Phase.COUNTDOWN and _was_due(frame, at)):
            return
        now = timezone.now()
        if frame.phase == Phase.RACING:
            frames.stop(frame, at, quitter=seat)
            knockout.advance(frame, now)
        else:
            knockout.forfeit_if_left(frame, now)


def _was_due(frame: Frame, at: datetime) -> bool:
    due_at = frames.due_at(frame)
    return due_at is not None and due_at <= at
