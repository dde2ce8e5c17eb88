"""Letting people know that something has happened at a table."""

from functools import partial

from django.db import transaction
from django.db.models import F

from common.live.topics import publish
from players.notifications import Message
from players.services import notify, withdraw_link
from players.topics import inbox_topic
from tournaments import notifications
from tournaments.models import Status, Table
from tournaments.services import seat_flags
from tournaments.topics import LOBBY, table_topic


def invalidate_table(table_id: int) -> None:
    """Its page, the lobby and the banners of its players are out of date."""
    table = Table.objects.filter(pk=table_id)
    table.update(version=F("version") + 1)
    concerned = {pk for row in table.values_list("invited", "seats__player") for pk in row if pk}
    publish(table_topic(table_id), LOBBY, *map(inbox_topic, concerned))


def notify_on_commit(player_id: int, message: Message, actor_id: int | None = None) -> None:
    # After the commit, so that the club's lock is never held while waiting for a player's row.
    transaction.on_commit(partial(notify, player_id, message, actor_id=actor_id))


def invite(table: Table, invitation: notifications.Invitation) -> None:
    """Ask the invitee for an answer."""
    assert table.invited_id
    transaction.on_commit(partial(seat_flags.set_flag, table.invited_id))
    notify_on_commit(table.invited_id, invitation, table.host_id)

    def withdraw_unless_open() -> None:
        # The table may have started or closed between the commit and the notification.
        if not Table.objects.filter(pk=table.pk, status=Status.OPEN).exists():
            withdraw_invitation(table)

    transaction.on_commit(withdraw_unless_open)


def withdraw_invitation(table: Table) -> None:
    """Remove the "Answer" link from the invitee's notification."""
    if table.invited_id:
        transaction.on_commit(partial(withdraw_link, table.invited_id, table.get_absolute_url()))


def notify_of_closure(table: Table) -> None:
    """Notify those still seated, and any invitee, unless it was their own doing."""

    def send(player_id: int, notice: notifications.ClosureNotice, other_id: int | None) -> None:
        if notice.closure in notice.sentences:
            notify_on_commit(player_id, notice, other_id if notice.names_actor else None)

    withdraw_invitation(table)
    for player_id in table.seats.values_list("player", flat=True):
        send(player_id, notifications.TableCancelled(table.closure), table.invited_id)
    if table.invited_id:
        send(table.invited_id, notifications.ChallengeCancelled(table.closure), table.host_id)
