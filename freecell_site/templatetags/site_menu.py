"""The top bar: a few groups, each for something that people come to do."""

from typing import TYPE_CHECKING, NamedTuple

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

register = template.Library()


class Entry(NamedTuple):
    route: str
    label: "StrOrPromise"
    summary: "StrOrPromise"


GROUPS = {
    pgettext_lazy("menu", "Play"): (
        Entry("practice", _("Practice"), _("Any deal, with hints")),
        Entry("daily", _("Deal of the day"), _("The same cards for everyone")),
        Entry("streaks", _("Streaks"), _("How many can you win in a row?")),
    ),
    pgettext_lazy("menu", "Compete"): (
        Entry("championship", _("Championship"), _("Win a deal, and it is yours")),
        Entry("targets", _("Targets"), _("Find a deal that you can take")),
        Entry("club", _("Club"), _("Race someone, live")),
        Entry("events", _("Events"), _("Join a tournament, or host one")),
        Entry("ratings", _("Ratings"), _("Who is at the top")),
    ),
    pgettext_lazy("menu", "Community"): (
        Entry("teams", _("Teams"), _("Play and talk with your own group")),
        Entry("seasons", _("Season"), _("This month's points")),
        Entry("players", _("Players"), _("Find a friend or a rival")),
    ),
    pgettext_lazy("menu", "Learn"): (
        Entry("lesson", _("Lesson"), _("Learn by playing, in three minutes")),
        Entry("puzzles", _("Puzzles"), _("Only one move wins. Find it")),
        Entry("reviews", _("Reviews"), _("See where a game went wrong")),
        Entry("learn", _("How to play"), _("The rules, with pictures")),
        Entry("learn-strategy", _("Strategy"), _("Win more, with fewer cells")),
        Entry("learn-glossary", _("Glossary"), _("What our words mean")),
    ),
}


@register.inclusion_tag("_site_menu.html")
def site_menu() -> dict[str, object]:
    return {"groups": GROUPS.items()}
