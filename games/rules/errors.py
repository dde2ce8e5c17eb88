"""What the rules raise. An error has a code and values, and `str(error)` words it in English."""

from typing import TYPE_CHECKING, Self

from games.rules import cards
from games.rules.messages import MESSAGES
from games.rules.translation import Translate, gettext_noop

if TYPE_CHECKING:
    from games.rules.checking import Stop

_MOST_CARDS_NAMED = 6


class SolutionError(ValueError):
    """Moves that don't amount to a win.

    `code` is a key of `MESSAGES`, and `values` fill in its placeholders: numbers, text, cards
    (under names that end in "card" or "cards") and other errors. Code outside the rules may give a
    ready `message` instead.
    """

    notes: "tuple[SolutionError, ...]" = ()
    """Further sentences, such as which line the move is on."""
    stop: "Stop | None" = None
    """The legal part of a written solution, where it has moves that could be tried."""

    def __init__(self, message: str = "", *, code: str = "", **values: object) -> None:
        self.code, self.values = code, values
        super().__init__(self._as_reason(gettext_noop) if code and not message else message)

    def sentence(self, gettext: Translate = gettext_noop) -> str:
        """The error as a whole sentence. Pass Django's `gettext` to translate it."""
        if not self.code:
            return str(self)
        first = self._format(MESSAGES[self.code].sentence, gettext)
        return " ".join([first, *(note.sentence(gettext) for note in self.notes)])

    def with_notes(self, *notes: "SolutionError") -> Self:
        copy = type(self)("", code=self.code, **self.values)
        copy.notes = (*self.notes, *notes)
        copy.args = (copy.sentence(),)
        return copy

    def as_sentence(self) -> Self:
        """A copy whose `str` is the sentence. That of a `Position`'s error is only a clause."""
        return type(self)(self.sentence(), code=self.code, **self.values)

    def _as_reason(self, gettext: Translate) -> str:
        """The error as it is worded inside another."""
        message = MESSAGES[self.code]
        return self._format(message.clause or message.sentence, gettext)

    def _format(self, template: str, gettext: Translate) -> str:
        words = dict(self.values)
        for name, value in self.values.items():
            if isinstance(value, SolutionError):
                words[name] = value._as_reason(gettext)
            elif isinstance(value, int) and name.endswith("card"):
                words[name] = cards.name(value, gettext)
            elif isinstance(value, tuple) and name.endswith("cards"):
                named = [cards.name(card, gettext) for card in value[:_MOST_CARDS_NAMED]]
                words[name] = ", ".join(named) + "…" * (len(value) > len(named))
            elif name == "limit":
                # Translators: A thousand in digits. Long numbers are grouped with the same mark.
                separator = gettext("1,000")[1:-3]
                words[name] = f"{value:,}".replace(",", separator)
        return gettext(template) % words


class UnreadableError(SolutionError):
    """Text that isn't notation, or is past a limit."""


class IllegalMoveError(SolutionError):
    """A readable move that the rules forbid."""


class UnfinishedError(SolutionError):
    """Legal moves that stop short of the win."""


class WrongDealError(SolutionError):
    """A solution that doesn't win, and whose title or cards are another game's."""
