"""Handing owed mail to the SMTP server, and trying again when that fails."""

import logging
import smtplib
import time
from contextlib import nullcontext, suppress
from datetime import timedelta

from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.utils import timezone

from players.accounts import reset
from players.language import writing_to
from players.mail import addresses, digests
from players.models import OutgoingMail

logger = logging.getLogger(__name__)

Kind = OutgoingMail.Kind
# The wait after each failed attempt. After the last, about a day later, the message is dropped.
RETRY_MINUTES = (1, 2, 5, 10, 30, 60, 120, 240, 480, 480)
SECONDS_AT_A_TIME = 30
_WRITERS = {
    Kind.VERIFY: addresses.verification_message,
    Kind.RESET: reset.message,
    Kind.DIGEST: digests.message,
}


def send_due() -> None:
    digests.add_due()
    if not _due().exists():
        return
    connection, until = mail.get_connection(), time.monotonic() + SECONDS_AT_A_TIME
    try:
        connection.open()
    except OSError as error:
        logger.error("Could not reach the SMTP server: %r", error)
        for owed in _due():
            _claim(owed, server_was_down=True)
    else:
        OutgoingMail.objects.filter(server_was_down=True).update(server_was_down=False)
        while (next_due := _due().first()) and time.monotonic() < until:
            if _claim(next_due) and not _send(next_due, connection):
                break
    finally:
        with suppress(OSError):
            connection.close()


def _due() -> QuerySet[OutgoingMail]:
    """Those that someone is waiting for come before the digests."""
    due = OutgoingMail.objects.filter(due_at__lte=timezone.now())
    return due.select_related("player").order_by("-kind", "pk")


def _claim(owed: OutgoingMail, *, server_was_down: bool = False) -> bool:
    """Set its next attempt before making this one. So a killed worker costs only that wait."""
    unclaimed = OutgoingMail.objects.filter(pk=owed.pk, attempts=owed.attempts)
    owed.tried_at = timezone.now()
    if owed.attempts >= len(RETRY_MINUTES):
        logger.error("Gave up on a %s message after %d attempts.", owed.kind, owed.attempts)
        _finish(owed, was_sent=False)
        return False
    return bool(
        unclaimed.update(
            attempts=owed.attempts + 1,
            tried_at=owed.tried_at,
            due_at=owed.tried_at + timedelta(minutes=RETRY_MINUTES[owed.attempts]),
            server_was_down=server_was_down,
        )
    )


def _send(owed: OutgoingMail, connection: BaseEmailBackend) -> bool:
    """Says whether the connection can be used for the next."""
    try:
        with writing_to(owed.player) if owed.player else nullcontext():
            message = _WRITERS[Kind(owed.kind)](owed)
        was_sent = bool(message and connection.send_messages([message]))
    except (OSError, ValueError) as error:
        # The error's own text would put the address in the log.
        logger.error(
            "The SMTP server did not take a %s message: %s", owed.kind, type(error).__name__
        )
        if _is_permanent(error):
            _finish(owed, was_sent=False)
        return False
    _finish(owed, was_sent=was_sent)
    return True


def _is_permanent(error: Exception) -> bool:
    """A refusal of this message or its recipient. The operator can put a refused sender right."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPDataError):
        return error.smtp_code >= 500
    return not isinstance(error, OSError)


def _finish(owed: OutgoingMail, *, was_sent: bool) -> None:
    if owed.kind == Kind.DIGEST:
        digests.finish(owed, was_sent=was_sent)
    owed.delete()
