"""Announcing that something has changed, and deciding who may hear of it.

A topic is a name such as `sector:7`. A change is a row, written in the transaction that makes it.
A page hears a topic only with a signed grant, which a view gives after checking its viewer.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.core import signing

from common.models import TopicChange

# For how long a grant opens a stream. Changes are kept as long, so that any page can catch up.
LIFETIME = timedelta(minutes=15)
_SALT = "live.grant"


def publish(*topics: str, payload: dict[str, Any] | None = None) -> None:
    TopicChange.objects.bulk_create(TopicChange(topic=each, payload=payload) for each in topics)


def access_topic(player_id: int) -> str:
    return f"access:{player_id}"


def revoke_grants(player_ids: Iterable[int]) -> None:
    """They may have lost the right to something. Their pages must ask for their grants again."""
    publish(*map(access_topic, player_ids))


class Grant(NamedTuple):
    topics: list[str]
    player_id: int | None
    # In Unix seconds. The part that carries it shows everything that happened before then.
    issued_at: float

    def signed(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(self)

    @classmethod
    def read(cls, signed: str) -> "Grant":
        """Raises `signing.BadSignature`."""
        return cls(*signing.Signer(salt=_SALT).unsign_object(signed))


def prune(now: datetime) -> None:
    """By a range of ids, which saves each change the writing of a second index."""
    changes = TopicChange.objects.all()
    if oldest_kept := changes.filter(created_at__gte=now - LIFETIME).order_by("pk").first():
        changes = changes.filter(pk__lt=oldest_kept.pk)
    changes.filter(created_at__lt=now - LIFETIME).delete()
