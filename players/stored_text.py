"""Sentences that were stored as English text, recognised so that they can be translated.

Notifications with no kind are such text. Each is given the message that says the same today. In
English, and wherever it isn't recognised, a text is shown as it was stored.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from common.formatting import grouped, score_words
from common.templatetags.times import day, local_text
from players.ranks import Office, Rank

_ACTOR = "{actor} "
_REASON = " The reason: "


class Wording(NamedTuple):
    sentence: str
    values: dict[str, str]


class Phrasebook:
    """Each entry is a message, or else the words that were stored and the message for them."""

    def __init__(self, *entries: str | tuple[str, str]) -> None:
        self._entries = [(each, each) if isinstance(each, str) else each for each in entries]

    def find(self, text: str) -> Wording | None:
        for stored, message in self._entries:
            if match := _pattern(stored).fullmatch(text):
                with suppress(ValueError):
                    found = match.groupdict().items()
                    values = {name: _READERS.get(name, str)(value) for name, value in found}
                    return Wording(gettext(message), values)
        return None

    def read(self, text: str) -> str:
        """Raises `ValueError` for a text that it doesn't know."""
        if found := self.find(text):
            return found.sentence.format(**found.values)
        raise ValueError(text)

    def reworded(self, text: str) -> str:
        with suppress(ValueError):
            return text if _in_english() else self.read(text)
        return text


def notification(text: str, follows_actor: bool) -> Wording:
    """The sentence has `{actor}` still to be filled in, if the text follows an actor's name."""
    start = _ACTOR if follows_actor else ""
    news, has_reason, reason = text.partition(_REASON)
    found = None if _in_english() else _NOTIFICATIONS.find(start + news)
    if found is None:
        return Wording(start + "{text}", {"text": text})
    if not has_reason:
        return found
    sentence = " ".join([found.sentence, gettext("The reason: {reason}")])
    return Wording(sentence, found.values | {"reason": reason})


def link_label(text: str) -> str:
    return _LINK_LABELS.reworded(text)


def _in_english() -> bool:
    return translation.get_language() in (settings.LANGUAGE_CODE, None)


@cache
def _pattern(stored: str) -> re.Pattern[str]:
    pieces = re.split(r"\{(?!actor)(\w+)\}", stored)
    return re.compile(
        "".join(
            f"(?P<{each}>{'.+?' if each in _READERS else '[^ ]+'})" if at % 2 else re.escape(each)
            for at, each in enumerate(pieces)
        )
    )


def _number(text: str) -> int:
    return int(text.replace(",", ""))


def _score(text: str) -> str:
    cells, _cells, _and, moves, _moves = text.split()
    return score_words(_number(cells), _number(moves))


def _moment(text: str) -> str:
    when = datetime.strptime(text, "%d %B %Y, %H:%M UTC").replace(tzinfo=UTC)
    return local_text(when, "full")


def _day(text: str) -> str:
    when = datetime.strptime(text, "%d %B %Y").replace(tzinfo=UTC).date()
    return day(when)


def _rank(text: str) -> str:
    if text.upper() not in Rank.names:
        raise ValueError(text)
    return str(Rank[text.upper()].label)


def _figure(text: str) -> str:
    """A number, a rank or an office."""
    name = "NONE" if text == "no position" else text.upper().replace(" ", "_")
    if name in Office.names:
        return str(Office[name].label)
    return _rank(text) if name in Rank.names else grouped(_number(text))


_RANGES = Phrasebook(
    gettext_noop("every rank"),
    gettext_noop("{lowest} only"),
    gettext_noop("{lowest} and up"),
    gettext_noop("{lowest} to {highest}"),
)
_FIGURES = Phrasebook(
    gettext_noop("points {was} → {now}"),
    gettext_noop("games held {was} → {now}"),
    gettext_noop("rating {was} → {now}"),
    gettext_noop("rank {was} → {now}"),
    gettext_noop("position {was} → {now}"),
    gettext_noop("club rating {was} → {now}"),
    ("wins with at most {cells} {was} → {now}", gettext_noop("{cells}-cell wins {was} → {now}")),
)

# By the placeholder's name. Any other is one word, and stays as it is.
_READERS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("rank", "gold_rank", "before", "after", "best", "lowest", "highest"), _rank),
    **dict.fromkeys(("was", "now", "rating"), _figure),
    **dict.fromkeys(("until", "time"), _moment),
    "last_day": _day,
    "score": _score,
    "title": gettext,  # The club marks its titles.
    "ranks": _RANGES.read,
    "changes": lambda text: ", ".join(map(_FIGURES.read, text.split(", "))),
}

_NOTIFICATIONS = Phrasebook(
    # The championship
    (
        "{actor} took game {deal} from you with {score}. That is par, so the game is frozen.",
        gettext_noop(
            "{actor} took deal {deal} from you with {score}. That is par, so the deal is frozen."
        ),
    ),
    (
        "{actor} took game {deal} from you with {score}. Only a Gold player can beat that.",
        gettext_noop(
            "{actor} took deal {deal} from you with {score}. Only a Gold player can beat that."
        ),
    ),
    (
        "{actor} took game {deal} from you with {score}.",
        gettext_noop("{actor} took deal {deal} from you with {score}."),
    ),
    (
        "Your record on game {deal} is proved perfect. Nobody can take it again.",
        gettext_noop("Your record on deal {deal} is proved perfect. Nobody can take it again."),
    ),
    gettext_noop("{actor} took the lead in group {number} from you."),
    gettext_noop("{actor} took the lead in sector {number} from you."),
    gettext_noop("{actor} took the lieutenant's place in group {number} from you."),
    gettext_noop("{actor} took the lieutenant's place in sector {number} from you."),
    (
        "You have lost the lead in group {number}.",
        gettext_noop("You are no longer the lead of group {number}."),
    ),
    (
        "You have lost the lead in sector {number}.",
        gettext_noop("You are no longer the lead of sector {number}."),
    ),
    (
        "You have lost the lieutenant's place in group {number}.",
        gettext_noop("You are no longer the lieutenant of group {number}."),
    ),
    (
        "You have lost the lieutenant's place in sector {number}.",
        gettext_noop("You are no longer the lieutenant of sector {number}."),
    ),
    gettext_noop("You have reached the rank of {after}."),
    gettext_noop(
        "You have reached the rank of {rank}. "
        "You are Gold for good, so your one-cell wins count in full."
    ),
    gettext_noop("Your rank is now {after}: you no longer meet what {before} needs."),
    # The club
    (
        "{actor} challenges you to a duel, one frame.",
        gettext_noop("{actor} challenged you to a duel, one frame."),
    ),
    (
        "{actor} challenges you to a duel, best of {best_of}.",
        gettext_noop("{actor} challenged you to a duel, best of {best_of}."),
    ),
    gettext_noop("{actor} declined your challenge."),
    gettext_noop("Your club match is ready."),
    gettext_noop("Your club table didn't fill in time, and has closed."),
    gettext_noop("You were away from your club table, so your seat was freed."),
    gettext_noop("Your club rating is {rating}, and your title is {title}."),
    # Reports and rulings
    gettext_noop("A moderator has upheld your report. Thank you."),
    gettext_noop("A moderator has looked into your report, and took no action."),
    gettext_noop("A moderator’s ruling on someone else’s result changed yours: {changes}."),
    gettext_noop("A moderator has suspended you until {until}."),
    gettext_noop("A moderator has lifted your suspension."),
    gettext_noop("A moderator has banned you."),
    gettext_noop("A moderator has lifted your ban."),
    gettext_noop("A moderator has changed your name to {name}. Use it when you next log in."),
    gettext_noop("A moderator has cleared your profile."),
    gettext_noop("A moderator has made a link that resets your password."),
    gettext_noop("A moderator has granted you Gold, until the end of {last_day}."),
    gettext_noop("A moderator has granted you Gold, with no end date."),
    gettext_noop("A moderator has withdrawn the Gold that you were granted."),
    gettext_noop("A moderator has reset your best rank to {rank}."),
    gettext_noop(
        "A moderator has reset your best rank to {rank}. Reach {gold_rank} to earn Gold again."
    ),
    gettext_noop("You are now a moderator."),
    gettext_noop("You are no longer a moderator."),
    gettext_noop(
        "Sector {sector} is now for {ranks}, so you can’t post there. You keep what you hold."
    ),
    (
        "A moderator has voided your post to game {deal}.",
        gettext_noop("A moderator has voided your post to deal {deal}."),
    ),
    (
        "A moderator has restored your post to game {deal}.",
        gettext_noop("A moderator has restored your post to deal {deal}."),
    ),
    gettext_noop("A moderator has voided a club frame that you played."),
    gettext_noop("A moderator has restored a club frame that you played."),
    gettext_noop("A moderator has voided your results."),
    gettext_noop("A moderator has restored your results."),
)

_LINK_LABELS = Phrasebook(
    gettext_noop("Account"),
    gettext_noop("Answer"),
    gettext_noop("Fair play"),
    gettext_noop("Find a table"),
    gettext_noop("Go to the table"),
    gettext_noop("See the frame"),
    ("See the game", gettext_noop("See the deal")),
    gettext_noop("See the post"),
    gettext_noop("See the queue"),
    gettext_noop("See the sector"),
    gettext_noop("See your standing"),
    gettext_noop("Watch how"),
    gettext_noop("Win it back"),
)
