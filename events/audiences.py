"""Events for members only. This app doesn't know what they are members of: a higher one does."""

from collections.abc import Iterable

from django.db.models import Q

from common.hooks import Registry
from events.models import Event
from players.models import Player


class Audience:
    def choices(self, host: Player) -> Iterable[tuple[str, str]]:
        """A value and a label for each set of members for whom they may host."""
        return ()

    def attach(self, event: Event, choice: str) -> None:
        """In the transaction that makes the event. Ignore a choice that is another's."""

    def may_manage(self, event: Event, player: Player) -> bool:
        """Whether they have a host's rights over that event for members."""
        return False

    def open_to(self, player: Player) -> Q:
        """Which events for members are open to that player."""
        return Q(pk__in=())


audiences = Registry(Audience)
