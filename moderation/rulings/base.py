from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.db import transaction

from freecell_site.support.words import counted
from moderation import audit, cases, roles
from moderation.models import AuditEntry, Case
from moderation.text import Words
from players import services as players
from players.models import Player
from ratings.club_history import club_lock
from sectors import ledger

REASON_LENGTH = 500
ASK_A_SUPERUSER = "Only a superuser can rule on a moderator, or on their results."
PRIVATE = "Only moderators read this"
Target = TypeVar("Target")


class Refused(Exception):
    """The ruling can't be made, and nothing has changed. The message says why."""


class Ruling(forms.Form, Generic[Target]):
    slug: ClassVar[str]
    # Also the action's name in the audit log, where some rulings look for earlier ones.
    title: ClassVar[str]
    explanation: ClassVar[str]
    readers: ClassVar[str] = "The player reads this"

    reason = Words(max_length=REASON_LENGTH)

    def __init__(self, moderator: Player | None, target: Target, data: Any = None) -> None:
        """With no moderator, it is made by a command on the server, which may do anything."""
        super().__init__(data)
        self.moderator, self.target = moderator, target
        self.voided: dict[str, list[int]] = {}
        self.fields["reason"] = reason = self.fields.pop("reason")
        reason.help_text = f"{self.readers}. It is logged for good, so leave out personal details."

    def parties(self) -> list[Player]:
        """Whose account or result this is."""
        return []

    def obstacle(self) -> str:
        """Why the target is in no state for this ruling."""
        return ""

    def apply(self) -> Iterable[str]:
        """Make the change and tell those concerned. Gives a sentence for each thing changed."""
        raise NotImplementedError

    @property
    def is_unrestricted(self) -> bool:
        return self.moderator is None or self.moderator.is_superuser

    def prohibition(self) -> str:
        """Why this moderator may not make it."""
        if not self.is_unrestricted and any(map(roles.is_privileged, self.parties())):
            return ASK_A_SUPERUSER
        return ""

    def rehearse(self) -> list[str]:
        """Really make the ruling, and then take it back. Needs a valid form, as `enact` does."""
        with self._turn():
            changes = list(self.apply())
            transaction.set_rollback(True)
        self._reload()
        return changes

    def enact(self) -> AuditEntry:
        with self._turn():
            changes = list(self.apply())
            player, other, *_ = [*self.logged_parties(), None, None]
            return AuditEntry.objects.create(
                moderator=self.moderator,
                action=self.title,
                target=audit.name_of(self.target),
                player=player,
                other=other,
                reason=audit.without_names(self.cleaned_data["reason"], self._involved(changes)),
                changes=changes,
                voided=self.voided,
            )

    def logged_parties(self) -> list[Player]:
        return self.parties()

    def tell(self, text: str, url: str = "/fair-play/", link_text: str = "Fair play") -> None:
        for player in self.parties():
            players.touch(player.pk)
            if not player.deleted_at:
                others = [other.pk for other in self.parties() if other != player]
                reason = audit.without_names(self.cleaned_data["reason"], others)
                words = f"{text} The reason: {audit.MENTION.sub('your opponent', reason)}"
                players.notify(player.pk, words, url=url, link_text=link_text)

    def refuse_if_favoured(self, gainers: Iterable[int]) -> None:
        if self.moderator and not self.is_unrestricted and self.moderator.pk in gainers:
            raise Refused(
                "You would gain by this, so leave it to another moderator or a superuser."
            )

    def uphold_cases(self, **about: Any) -> Iterator[str]:
        if self.moderator:
            found = cases.closable_by(self.moderator).filter(**about)
            found = found.exclude(kind=Case.Complaint.OFFENSIVE)
            if count := cases.close(found, Case.State.UPHELD):
                yield f"{counted(count, 'open case')} closed as upheld."

    def _involved(self, changes: list[str]) -> set[int]:
        """Everyone whom the reason is likely to name."""
        parties = {player.pk for player in self.parties()}
        in_cases = Case.objects.filter(player__in=parties).values_list("reporter", "other")
        others = [*chain.from_iterable(in_cases.distinct()), getattr(self.moderator, "pk", None)]
        return parties | audit.mentioned_in(changes) | set(filter(None, others))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        # Both ledgers stand still, so that what differs afterwards is this ruling's doing.
        with ledger.turn(), club_lock():
            self._reload()
            if reason := self.prohibition() or self.obstacle():
                raise Refused(reason)
            yield

    def _reload(self) -> None:
        target: Any = self.target
        if target is not None:
            try:
                self.target = type(target).objects.get(pk=target.pk)
            except target.DoesNotExist:
                raise Refused("Someone else has just removed this.") from None
