"""Closing a report or a flag. Voiding what it is about closes it too."""

from collections.abc import Iterator

from django import forms

from freecell_site.support.words import counted
from moderation import cases
from moderation.models import Case
from moderation.rulings.base import PRIVATE, Ruling
from players.models import Player


class DismissCase(Ruling[Case]):
    slug, title, readers = "dismiss", "Dismiss the case", PRIVATE
    explanation = "Nothing was wrong, or nothing can be shown. Only whoever reported it is told."
    state = Case.State.DISMISSED

    with_flags = forms.BooleanField(
        label="Also close this player’s other open flags", required=False
    )

    def parties(self) -> list[Player]:
        return list(filter(None, [self.target.player, self.target.other]))

    def logged_parties(self) -> list[Player]:
        """A player can download the rulings about them, and this reason isn't for them."""
        return []

    def obstacle(self) -> str:
        return "" if self.target.is_open else f"This case has been {self.target.state}."

    def apply(self) -> Iterator[str]:
        case = self.target
        cases.close(Case.objects.filter(pk=case.pk), self.state)
        yield f"{str(case).capitalize()} is {self.state}."
        if self.cleaned_data["with_flags"] and self.moderator:
            flags = cases.closable_by(self.moderator).filter(player=case.player, is_report=False)
            yield f"Closed with it: {counted(cases.close(flags, self.state), 'flag')}."


class UpholdCase(DismissCase):
    slug, title = "uphold", "Uphold the case"
    explanation = (
        "It was right, and you have dealt with it. This itself does nothing to the player."
    )
    state = Case.State.UPHELD
