"""Rulings on the site as a whole: its sectors, and the notices on its home page."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import ngettext

from common.fields import ParagraphField
from moderation import notifications
from moderation.models import Action, Notice
from moderation.models.notice import LINK_LENGTH, NOTICE_LENGTH
from moderation.rulings.base import PRIVATE, Ruling
from players import services as players
from players.models import Player
from players.ranks import Rank
from sectors.models import Sector
from sectors.rules import numbering
from sectors.services import openings

MOST_NOTICES = 3


def _terms(sector: Sector) -> str:
    pasting = (
        "accepts pasted solutions" if sector.accepts_pasted else "doesn’t accept pasted solutions"
    )
    return f"{sector.kind}, for {sector.who_may_play}, {pasting}"


class OpenSector(Ruling[None]):
    slug, action, readers = "open", Action.OPEN_SECTOR, PRIVATE
    explanation = "It starts with the usual terms for its kind. An opened sector stays open."

    number = forms.IntegerField(
        min_value=1, max_value=numbering.LAST_SECTOR, initial=openings.next_unopened
    )
    kind = forms.ChoiceField(choices=Sector.Kind.choices)

    def unavailable_reason(self) -> str:
        number = getattr(self, "cleaned_data", {}).get("number", 0)
        if Sector.objects.filter(pk=number).exists():
            return f"Sector {number} is open already."
        return "" if openings.next_unopened() else "Every sector is open."

    def describe(self) -> Iterator[str]:
        number, kind = self.cleaned_data["number"], self.cleaned_data["kind"]
        sector = Sector(number=number, kind=kind, **openings.USUAL_TERMS[kind]._asdict())
        deals = numbering.deals_of_sector(number)
        yield f"Sector {number} opens, with games {deals[0]} to {deals[-1]}: {_terms(sector)}."

    def apply(self) -> None:
        openings.open_sector(self.cleaned_data["number"], self.cleaned_data["kind"])


class ConfigureSector(Ruling[Sector]):
    slug, action = "configure", Action.CONFIGURE_SECTOR
    readers = "Holders who are shut out read this"
    explanation = (
        "Posts that have arrived aren’t judged again. Whoever is shut out keeps their games."
    )

    kind = forms.ChoiceField(
        choices=Sector.Kind.choices, help_text="Sectors of one kind fill up, and open, together."
    )
    lowest_rank = forms.TypedChoiceField(choices=Rank.choices, coerce=int)
    highest_rank = forms.TypedChoiceField(choices=Rank.choices, coerce=int)
    accepts_pasted = forms.BooleanField(label="Accepts pasted solutions", required=False)

    def __init__(self, moderator: Player | None, target: Sector, data: Any = None) -> None:
        super().__init__(moderator, target, data)
        self.initial = forms.model_to_dict(target)

    def clean(self) -> None:
        ranks = self.cleaned_data
        if ranks.get("lowest_rank", 0) > ranks.get("highest_rank", Rank.GRANDMASTER):
            self.add_error("lowest_rank", "The lowest rank can’t be above the highest.")

    def describe(self) -> Iterator[str]:
        was, now, me = self.target, self._configured(), self.moderator
        if me and now.admits(me.best_rank) and not was.admits(me.best_rank):
            self.refuse_if_favoured([me.pk])
        yield f"Sector {now.pk} was {_terms(was)}."
        yield f"It becomes {_terms(now)}."
        for number in openings.due({**openings.fullness(), now.pk: (now.kind, was.games_held)}):
            yield f"Sector {number} opens, since the others of its kind are nearly full."
        if count := len(self._shut_out()):
            yield ngettext(
                "That shuts out {count:,} player with games there.",
                "That shuts out {count:,} players with games there.",
                count,
            ).format(count=count)

    def apply(self) -> None:
        now = self._configured()
        openings.configure_sector(now.pk, now.kind, self._new_terms())
        message = notifications.ShutOutOfSector(
            now.pk, now.lowest_rank, now.highest_rank, reason=self.cleaned_data["reason"]
        )
        players.notify_each({player.pk: message for player in self._shut_out()})

    def _new_terms(self) -> openings.Terms:
        return openings.Terms(*(self.cleaned_data[name] for name in openings.Terms._fields))

    def _configured(self) -> Sector:
        """An unsaved copy of the sector, on its new terms."""
        terms = self._new_terms()._asdict()
        return Sector(number=self.target.pk, kind=self.cleaned_data["kind"], **terms)

    def _shut_out(self) -> list[Player]:
        was, now = self.target, self._configured()
        holders = Player.objects.filter(holdings__sector=was, deleted_at=None).distinct()
        return [p for p in holders if was.admits(p.best_rank) and not now.admits(p.best_rank)]


class PinNotice(Ruling[None]):
    slug, action, readers = "pin", Action.PIN_NOTICE, PRIVATE
    explanation = "Everyone sees it at the top of the home page, until it is unpinned."

    text = ParagraphField(label="Notice", max_length=NOTICE_LENGTH)
    link = forms.RegexField(
        re.compile(r"\A(/(?![/\\])|https://\w)[!-~]*\Z", re.ASCII),
        label="Link (optional)",
        required=False,
        strip=True,
        max_length=LINK_LENGTH,
        help_text="A page here, such as /sectors/4/, or an address that starts with https://.",
        error_messages={"invalid": "Start with / or https://, and use no spaces."},
    )

    def unavailable_reason(self) -> str:
        if Notice.objects.filter(text=getattr(self, "cleaned_data", {}).get("text", "")).exists():
            return "That notice is pinned already."
        if Notice.objects.count() >= MOST_NOTICES:
            return f"{MOST_NOTICES} notices are pinned. Unpin one first."
        return ""

    def describe(self) -> Iterator[str]:
        text, link = self.cleaned_data["text"], self.cleaned_data["link"]
        if link:
            yield f"The home page shows: “{text}” with a link to {link}"
        else:
            yield f"The home page shows: “{text}”"

    def apply(self) -> None:
        Notice.objects.create(text=self.cleaned_data["text"], link=self.cleaned_data["link"])


class UnpinNotice(Ruling[Notice]):
    slug, action, readers = "unpin", Action.UNPIN_NOTICE, PRIVATE
    explanation = "It leaves the home page. The audit log keeps its words."

    def describe(self) -> Iterator[str]:
        yield f"The home page no longer shows: “{self.target.text}”"

    def apply(self) -> None:
        Notice.objects.filter(pk=self.target.pk).delete()
