"""Changes to a player that any app may make."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from common import derived, locks
from common.live.topics import publish
from players.models import Notification, Player
from players.notifications import Message
from players.topics import inbox_topic, page_topic


def notify(player_id: int, message: Message, *, actor_id: int | None = None) -> None:
    """`actor_id` is the player whom the message names as `{actor}`."""
    with transaction.atomic(savepoint=False):
        if Player.objects.filter(pk=player_id, deleted_at=None).update(unread=F("unread") + 1):
            Notification.of(player_id, message, actor_id).save()
            publish(inbox_topic(player_id))


def notify_each(messages: Mapping[int, Message]) -> None:
    """A message for each of a few hundred players, by id, under the championship's lock."""
    players = Player.objects.filter(pk__in=messages, deleted_at=None)
    told = players.values_list("pk", flat=True)
    Notification.objects.bulk_create(Notification.of(pk, messages[pk]) for pk in told)
    players.update(unread=F("unread") + 1)
    publish(*map(inbox_topic, messages))


def notify_all(player_ids: Iterable[int], message: Message) -> None:
    """The same message for any number of players. Call it with no lock held."""
    for batch in derived.with_pauses(derived.batches(player_ids)):
        with locks.hold(locks.CHAMPIONSHIP):
            notify_each(dict.fromkeys(batch, message))


def withdraw_link(player_id: int, url: str) -> None:
    """What their notifications offered at that address can no longer be done."""
    Notification.objects.filter(player=player_id, url=url).update(url="", link_text="")


def invalidate_pages(*player_ids: int) -> None:
    """Something on these players' pages has changed, so the cached copies are out of date."""
    Player.objects.filter(pk__in=player_ids).update(page_version=F("page_version") + 1)
    publish(*map(page_topic, player_ids))


def mark_stale(player_ids: Iterable[int | None]) -> None:
    """Their ranks need recomputing, and their pages have changed."""
    Player.objects.filter(pk__in=set(player_ids) - {None}).update(
        stale_since=Coalesce("stale_since", Value(timezone.now())),
        page_version=F("page_version") + 1,
    )
