"""Joining an event, leaving it, and opening its deals."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common import locks
from events import notifications, selectors
from events.models import Deal, Entry, Event, Opening, Status
from events.models.event import GAME_KIND
from events.services import updates
from events.services.errors import Refused
from games.services import plays
from players.identity import Owner
from players.locks import account_lock
from players.models import Player
from players.services import notify_each

REMINDER = timedelta(minutes=10)
REMINDERS_AT_ONCE = 400


def needs_reminder(event: Event) -> bool:
    return event.starts_at - timezone.now() > REMINDER


def join(event: Event, player: Player) -> Entry:
    with account_lock(Owner(player)), locks.hold_row(event):
        _check_may_play(event, player, timezone.now())
        entry, is_new = event.entries.get_or_create(
            player=player, defaults={"awaits_reminder": needs_reminder(event)}
        )
        _check_not_removed(entry)
        if is_new:
            updates.invalidate(event)
    return entry


def leave(event: Event, player: Player) -> None:
    with account_lock(Owner(player)), locks.hold_row(event):
        entry = event.entries.filter(player=player, is_removed=False).first()
        if entry is None:
            return
        if event.is_over or entry.openings.exists():
            raise Refused(_("You have played in this event, or it is over, so your entry stays."))
        entry.delete()
        updates.invalidate(event)


def withdraw(player: Player, events: QuerySet[Event]) -> None:
    """From those that aren't over, unless they have played. Hold their account's lock."""
    entries = player.event_entries.filter(event__in=selectors.not_over(events), openings=None)
    for entry in entries.filter(is_removed=False).select_related("event"):
        updates.invalidate(entry.event)
        entry.delete()


def open_deal(event: Event, number: int, player: Player, at: datetime) -> None:
    """Its clock starts at `at`, and only once. A player who hasn't joined the event does so."""
    _check_may_play(event, player, at)
    if event.status_at(at) == Status.UPCOMING:
        raise Refused(_("This event hasn't started yet."))
    entry = event.entries.filter(player=player).first() or join(event, player)
    _check_not_removed(entry)
    deal = Deal.objects.get(event=event, number=number)
    with account_lock(Owner(player)):
        if Opening.objects.filter(entry=entry, deal=deal).exists():
            return
        play = None
        if event.kind == GAME_KIND:
            play = plays.start(Owner(player), GAME_KIND, event.variant, deck=deal.deck, at=at)
        Opening.objects.create(entry=entry, deal=deal, opened_at=at, play=play)


def send_reminders() -> None:
    """If the worker was down until after the start, they are still of use while it runs."""
    now = timezone.now()
    due = Entry.objects.filter(awaits_reminder=True, event__starts_at__lte=now + REMINDER)
    while due.exists():
        with locks.hold(locks.CHAMPIONSHIP):
            first = due.select_related("event").first()
            if first is None:
                return
            batch = list(due.filter(event=first.event)[:REMINDERS_AT_ONCE])
            Entry.objects.filter(pk__in=[each.pk for each in batch]).update(awaits_reminder=False)
            if not first.event.is_over:
                message = notifications.EventStarting.about(first.event)
                notify_each({entry.player_id: message for entry in batch})
        locks.pause_for_other_writers()


def _check_may_play(event: Event, player: Player, at: datetime) -> None:
    if event.cancelled_at:
        raise Refused(_("This event has been cancelled."))
    if event.status_at(at) == Status.FINISHED:
        raise Refused(_("This event is over."))
    if not player.may_compete:
        raise Refused(_("You can't play in an event while you are suspended."))


def _check_not_removed(entry: Entry) -> None:
    if entry.is_removed:
        raise Refused(_("The host has removed you from this event."))
