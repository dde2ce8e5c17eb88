"""Making, changing and cancelling an event."""

import secrets
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common import locks
from common.live.topics import revoke_grants
from common.templatetags.times import local_text
from events import notifications, selectors
from events.audiences import audiences
from events.models import Entry, Event, Status, Visibility
from events.models.event import Terms
from events.services import deals, entering, updates
from events.services.errors import Refused
from games.services import plays
from players.identity import Owner
from players.locks import account_lock
from players.models import Player
from players.services import invalidate_pages, notify, notify_all

MOST_COMING = 5
_EDITABLE = (*(field.name for field in Terms._meta.fields), "starts_at", "ends_at")


def coming_of(host: Player) -> QuerySet[Event]:
    return host.hosted_events.filter(cancelled_at=None, starts_at__gt=timezone.now())


def made_already(host: Player, event: Event) -> Event | None:
    """The event that the same form made a moment ago."""
    terms = {name: getattr(event, name) for name in (*_EDITABLE, "visibility")}
    return host.hosted_events.filter(cancelled_at=None, **terms).first()


def create(host: Player, event: Event, audience: str = "") -> Event:
    """`event` is unsaved. One for members needs an `audience`: see `events.audiences`."""
    _check_host(host)
    with deals.secured(event.variant, event.deal_count) as secured, account_lock(Owner(host)):
        if earlier := made_already(host, event):
            return earlier
        _check_host(host)
        event.host = host
        event.key = secrets.token_urlsafe(12) if event.visibility == Visibility.LINK else ""
        event.save()
        deals.assign(event, secured)
        for each in audiences:
            each.attach(event, audience)
        updates.invalidate(event, on_calendar=True)
    return event


def change(event: Event, wanted: Event) -> None:
    """Give it the terms and the times of `wanted`."""
    check_upcoming(event)
    needs_deals = (event.variant, event.deal_count) != (wanted.variant, wanted.deal_count)
    count = wanted.deal_count if needs_deals else 0
    with deals.secured(wanted.variant, count) as secured, locks.hold_row(event):
        check_upcoming(event)
        if (event.variant, event.deal_count) != (wanted.variant, wanted.deal_count):
            if not needs_deals:
                raise Refused(_("This event has just been changed in another tab. Try again."))
            deals.release(event)
        changed = {name for name in _EDITABLE if getattr(event, name) != getattr(wanted, name)}
        for name in _EDITABLE:
            setattr(event, name, getattr(wanted, name))
        event.save(update_fields=_EDITABLE)
        if not event.deals.exists():
            deals.assign(event, secured)
        if "starts_at" in changed:
            selectors.entrants(event).update(awaits_reminder=entering.needs_reminder(event))
            _tell_entrants(event, notifications.EventMoved.about(event))
        elif changed - {"name"}:
            _tell_entrants(event, notifications.EventChanged.about(event))
        updates.invalidate(event, on_calendar=True)


def rename(event: Event, name: str) -> None:
    """For a moderator."""
    event.name, event.has_fixed_name = name, True
    event.save(update_fields=["name", "has_fixed_name"])
    updates.invalidate(event, on_calendar=True)
    invalidate_pages(*event.entries.filter(has_trophy=True).values_list("player", flat=True))


def cancel(event: Event, *, even_if_running: bool = False) -> None:
    """A second time, it does nothing."""
    with locks.hold_row(event):
        if event.cancelled_at:
            return
        if not even_if_running:
            check_upcoming(event)
        if event.status == Status.UPCOMING:
            deals.release(event)
        event.cancelled_at = timezone.now()
        event.save(update_fields=["cancelled_at"])
        event.entries.filter(awaits_reminder=True).update(awaits_reminder=False)
        _tell_entrants(event, notifications.EventCancelled.about(event))
        updates.invalidate(event, on_calendar=True)


def remove(event: Event, entry: Entry) -> None:
    """Their wins stop counting, and they can't join again."""
    with locks.hold(locks.ACCOUNT, str(entry.player_id)), locks.hold_row(event):
        if event.is_over:
            raise Refused(_("The event is over, and its standings are final."))
        if not selectors.entrants(event).filter(pk=entry.pk).update(is_removed=True):
            return
        Entry.objects.filter(pk=entry.pk).update(awaits_reminder=False)
        for opening in entry.openings.filter(play__isnull=False).select_related("play"):
            assert opening.play
            plays.close(opening.play)
        revoke_grants([entry.player_id])
        updates.invalidate(event, on_calendar=True)
        notify(entry.player_id, notifications.RemovedFromEvent.about(event))


def _check_host(host: Player) -> None:
    if not host.may_compete:
        raise Refused(_("You can't host an event while you are suspended."))
    if host.muted_until and host.is_muted:
        sentence = _("A moderator has muted you until {until}.")
        raise Refused(sentence.format(until=local_text(host.muted_until, "full")))
    if coming_of(host).count() >= MOST_COMING:
        sentence = _("You have {count} events coming up, which is the most. Cancel one, or wait.")
        raise Refused(sentence.format(count=MOST_COMING))


def check_upcoming(event: Event) -> None:
    if event.cancelled_at:
        raise Refused(_("This event has been cancelled."))
    if event.status != Status.UPCOMING:
        raise Refused(_("This event has started, so it can no longer be changed or cancelled."))


def _tell_entrants(event: Event, message: notifications.EventMessage) -> None:
    others = selectors.entrants(event).exclude(player=event.host_id or 0)
    transaction.on_commit(partial(notify_all, others.values_list("player", flat=True), message))
