"""What a seated player does once the table has started."""

from django.utils import timezone

from freecell_site.support import rows
from games.models import Play
from ratings.club_history import club_lock
from tournaments import deadlines, frames, judging, knockout
from tournaments.models import Ending, Frame, Phase, Racer, Seat
from tournaments.news import redraw


def declare_ready(racer: Racer) -> None:
    """Too late, or a second time, it does nothing."""
    with club_lock():
        frame = _settled(racer.frame)
        if frame.phase != Phase.READY:
            return
        frame.racers.filter(pk=racer.pk).update(is_ready=True)
        if not frame.racers.filter(is_ready=False).exists():
            frames.count_down(frame, timezone.now())
        redraw(frame.table_id)


def note_progress(frame: Frame, racer_id: int, play: Play) -> None:
    """Stamp verified moves with the server's clock.

    This runs while the racer's game is locked. It must not take the club's lock, whose holder may
    be waiting to close that game; `deadlines.settle` decides the frame afterwards.
    """
    now = timezone.now()
    racer = rows.get(Racer, id=racer_id)
    assert racer
    if frame.deadline is None or now >= frame.deadline:
        return
    if play.cards_home != len(racer.times):
        racer.times = judging.with_cards_home(racer.times, play.cards_home, frame.elapsed_ms(now))
        racer.won_at = now if play.is_won else None
        rows.save(racer, ["times", "won_at"])


def resign(racer: Racer) -> None:
    """Give up the frame, though not the match."""
    with club_lock():
        frame = _settled(racer.frame)
        if frame.phase == Phase.RACING:
            now = timezone.now()
            frames.stop(frame, now, resigner=racer.seat)
            knockout.follow(frame, now)


def withdraw(seat: Seat) -> None:
    """Resign any frame under way, and forfeit whatever would have followed."""
    with club_lock():
        deadlines.settle(seat.table_id)
        Seat.objects.filter(pk=seat.pk).update(held=False)
        redraw(seat.table_id)
        frame = Frame.objects.filter(racers__seat=seat, deadline__isnull=False).first()
        if frame is None:
            return
        now = timezone.now()
        if frame.phase == Phase.RACING:
            frames.stop(frame, now, resigner=seat)
        else:
            stayed = [racer.seat_id != seat.pk for racer in frame.racers.all()]
            frames.forfeit(frame, stayed, Ending.LEFT, now)
        knockout.follow(frame, now)


def _settled(frame: Frame) -> Frame:
    deadlines.settle(frame.table_id)
    return Frame.objects.get(pk=frame.pk)
