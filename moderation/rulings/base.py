from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.db.models import Q

from common import locks
from common.fields import ParagraphField
from moderation import selectors
from moderation.models import Action, AuditEntry, Case, RulingStep
from moderation.notifications import RulingMessage
from moderation.services import audit, cases, roles, steps
from players import services as players
from players.models import Player
from ratings.club.services import club_lock
from sectors.services import ledger

REASON_LENGTH = 500
ASK_A_SUPERUSER = "Only a superuser can rule on a moderator, or on their results."
STILL_UNDER_WAY = "An earlier ruling on this is still being carried out. Try again in a minute."
PRIVATE = "Only moderators read this"
Target = TypeVar("Target")


class Refused(Exception):
    """The ruling can't be made, and nothing has changed. The message says why."""


class Ruling(forms.Form, Generic[Target]):
    slug: ClassVar[str]
    action: ClassVar[Action]
    explanation: ClassVar[str]
    readers: ClassVar[str] = "The player reads this"
    # Whether `describe` can take long, and so must run before any lock is taken.
    is_slow_to_describe: ClassVar[bool] = False

    reason = ParagraphField(max_length=REASON_LENGTH)

    def __init__(self, moderator: Player | None, target: Target, data: Any = None) -> None:
        """With no moderator, it is made by a command on the server, which may do anything."""
        super().__init__(data)
        self.moderator, self.target = moderator, target
        self.voided: dict[str, list[int]] = {}
        self.steps: list[RulingStep] = []
        self.fields["reason"] = reason = self.fields.pop("reason")
        reason.help_text = f"{self.readers}. It is logged for good, so leave out personal details."

    @property
    def title(self) -> str:
        return self.action.label

    def parties(self) -> list[Player]:
        """Whose account or result this is."""
        return []

    def unavailable_reason(self) -> str:
        """Why the target is in no state for this ruling."""
        return ""

    def describe(self) -> Iterable[str]:
        """A sentence for each thing that will change. It only reads, and may raise `Refused`."""
        raise NotImplementedError

    def apply(self) -> None:
        """After `describe`: make the change and notify players. Long work goes in `steps`."""
        raise NotImplementedError

    @property
    def is_unrestricted(self) -> bool:
        return self.moderator is None or self.moderator.is_superuser

    def forbidden_reason(self) -> str:
        """Why this moderator may not make it."""
        if not self.is_unrestricted and any(map(roles.is_privileged, self.parties())):
            return ASK_A_SUPERUSER
        return ""

    def preview(self) -> list[str]:
        """What the ruling would change. It takes no lock. Needs a valid form, as `execute` does."""
        with locks.snapshot():
            self._check()
            return list(self.describe())

    def warnings(self) -> list[str]:
        """What the moderator should know about their reason before confirming."""
        if self.readers == PRIVATE or not self.moderator:
            return []
        parties = self.parties()
        reports = selectors.cases_visible_to(self.moderator).filter(
            Q(player__in=parties) | Q(other__in=parties), reporter__isnull=False
        )
        reporters = set(reports.values_list("reporter", flat=True))
        named = audit.mentioned_in([audit.without_names(self.cleaned_data["reason"], reporters)])
        return [
            f"Your reason names {audit.mention(reporter)}, who made a report. The player whom they "
            "reported will read it, so take the name out."
            for reporter in sorted(named & reporters)
        ]

    def execute(self, confirmation: str = "") -> AuditEntry:
        """Log the ruling and carry it out. A `confirmation` that was used before is refused."""
        early = self._wording(self.preview()) if self.is_slow_to_describe else None
        with ledger.championship_lock(), club_lock():
            if confirmation and AuditEntry.objects.filter(confirmation=confirmation).exists():
                raise Refused("This ruling has been made already.")
            self._check()
            wording = early or self._wording(list(self.describe()))
            self.apply()
            player, other, *_ = [*self.logged_parties(), None, None]
            entry = AuditEntry.objects.create(
                moderator=self.moderator,
                action=self.action,
                target=audit.name_of(self.target),
                player=player,
                other=other,
                voided=self.voided,
                confirmation=confirmation,
                **wording,
            )
            steps.store(entry, self.steps)
        steps.finish(entry)
        return entry

    def logged_parties(self) -> list[Player]:
        return self.parties()

    def notify_parties(self, message: RulingMessage) -> None:
        for player in self.parties():
            players.invalidate_pages(player.pk)
            if not player.deleted_at:
                others = [other.pk for other in self.parties() if other != player]
                reason = audit.without_names(self.cleaned_data["reason"], others)
                players.notify(player.pk, replace(message, reason=reason))

    def uphold_reports(self) -> None:
        """Close the open reports of the words that are being ruled on."""
        if self.moderator:
            about = selectors.cases_closable_by(self.moderator)
            cases.close(about.filter(subject=audit.name_of(self.target)), Case.State.UPHELD)

    def refuse_if_favoured(self, gainers: Iterable[int]) -> None:
        if self.moderator and not self.is_unrestricted and self.moderator.pk in gainers:
            raise Refused(
                "You would gain by this, so leave it to another moderator or a superuser."
            )

    def has_unfinished_ruling(self) -> bool:
        return RulingStep.objects.filter(entry__target=audit.name_of(self.target)).exists()

    def _wording(self, changes: list[str]) -> dict[str, Any]:
        reason = audit.without_names(self.cleaned_data["reason"], self._involved(changes))
        return {"reason": reason, "changes": changes}

    def _involved(self, changes: list[str]) -> set[int]:
        """Everyone whom the reason is likely to name."""
        parties = {player.pk for player in self.parties()}
        in_cases = Case.objects.filter(player__in=parties).values_list("reporter", "other")
        others = [*chain.from_iterable(in_cases.distinct()), getattr(self.moderator, "pk", None)]
        return parties | audit.mentioned_in(changes) | set(filter(None, others))

    def _check(self) -> None:
        target: Any = self.target
        if target is not None:
            try:
                self.target = type(target).objects.get(pk=target.pk)
            except target.DoesNotExist:
                raise Refused("Someone else has just removed this.") from None
        if reason := self.forbidden_reason() or self.unavailable_reason():
            raise Refused(reason)
