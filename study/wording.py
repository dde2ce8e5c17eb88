"""A review and a puzzle's answers, as the player reads them."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from common.formatting import cells_phrase, moves_phrase
from games.hints.wording import describe_move
from games.rules import cards
from games.rules.cards import Card
from games.rules.moves import HOME, Move
from games.rules.position import Position
from study.rules import choices, facts
from study.rules.facts import Fact
from study.rules.findings import Mistake, ReviewedLine

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MOST_DESCRIBED = 5


class Theme(NamedTuple):
    name: "StrOrPromise"
    anchor: str  # Of the section of the strategy page that teaches it.


THEMES = {
    facts.CELL_USE: Theme(gettext_lazy("Filling a cell"), "cells"),
    facts.COLUMN_USE: Theme(gettext_lazy("Filling an empty column"), "columns"),
    facts.BURYING: Theme(gettext_lazy("Burying a low card"), "burying"),
    facts.EARLY_HOME: Theme(gettext_lazy("Sending a card home too early"), "home"),
    facts.ORDER: Theme(gettext_lazy("Moving without a plan"), "study"),
}
LEVELS = {
    1: pgettext_lazy("level of difficulty", "easy"),
    2: pgettext_lazy("level of difficulty", "fairly easy"),
    3: pgettext_lazy("level of difficulty", "middling"),
    4: pgettext_lazy("level of difficulty", "fairly hard"),
    5: pgettext_lazy("level of difficulty", "hard"),
}


class MistakeWords(NamedTuple):
    heading: str
    sentence: str
    instead: str


def summary(line: ReviewedLine) -> list[str]:
    """What is known so far of the game as a whole."""
    found, sentences = line.findings, []
    if not found.has_verdicts:
        return []
    if found.first_lost == 0:
        return [_("This deal can't be won with these cells, so no move of yours lost it.")]
    if found.last_won < 0:
        return [_("The solver found no win of this deal, but couldn't rule one out.")]
    if not line.played.won and found.last_won == len(line.turns):
        sentences.append(_("No move lost this game: it could still be won where it stopped."))
    if found.is_complete:
        sentences += [_shortest_win(line), _fewest_cells(line)]
    return sentences


def mistake(line: ReviewedLine, made: Mistake, number: int) -> MistakeWords:
    values = {"number": number, "cost": moves_phrase(made.cost or 0)}
    if made.cost is None and made.is_proved:
        heading = _("Move {number} lost the game")
    elif made.cost is None:
        heading = _("No win was found after move {number}")
    elif made.is_proved:
        # Translators: {cost} is like “3 moves”.
        heading = _("Move {number} cost {cost}")
    else:
        heading = _("Move {number} cost {cost} against the best found")
    # Moves home are seldom the point, so it goes on to the first other.
    shown = _through_first(made.better, lambda move: move.target != HOME)
    first = moves(line.positions[made.at], shown)
    return MistakeWords(heading.format(**values), fact(made.fact), first)


def moves(position: Position, line: Sequence[Move]) -> str:
    before = accumulate(line, Position.play, initial=position)
    return " ".join(map(describe_move, line, before))


def why_it_wins(position: Position, win: Sequence[Move]) -> str:
    """The next few moves, up to one that goes home."""
    shown = _through_first(win[1:], lambda move: move.target == HOME)
    # Translators: {moves} is whole sentences, each of which describes a move.
    return _("Then: {moves}").format(moves=moves(position.play(win[0]), shown))


def why_it_loses(position: Position, move: Move, win: Sequence[Move], stuck: Card | None) -> str:
    found, after = facts.of_losing_move(position, move, win), position.play(move)
    sentence = fact(found)
    # Most of a puzzle's moves would have this same fact.
    if found.code == "cell_for_other" and (pile := after.pile(move.source)):
        # Translators: Here and in the next messages, a card's name comes with no article, as in
        # “queen of hearts”. Its gender varies, so word the sentence to need none.
        sentence = _("This uncovers only the {card}.").format(card=cards.name(pile[-1], _))
    end = never_home(stuck) if choices.distinct_moves(after) else _("No move is left after it.")
    return f"{sentence} {end}"


def never_home(card: Card | None) -> str:
    if card is None:
        return _("Every way on from there has been tried, and none wins.")
    sentence = _("Whatever is played after it, the {card} never gets home.")
    return sentence.format(card=cards.name(card, _))


def fact(found: Fact) -> str:
    other = "" if found.other is None else cards.name(found.other, _)
    values = {"card": cards.name(found.card, _), "other": other, "count": found.number}
    return _sentence_for(found.code, found.number).format(**values)


def _through_first(line: Sequence[Move], is_last: Callable[[Move], bool]) -> Sequence[Move]:
    few = line[:MOST_DESCRIBED]
    return next((few[: at + 1] for at, move in enumerate(few) if is_last(move)), few)


def _sentence_for(code: str, count: int) -> str:
    return {
        "last_cell": ngettext(
            # Translators: {card} and {other} are cards' names with no article, here and in the
            # next messages. Their gender varies, so word the sentence to need none.
            "This filled the last cell while the {other} was still under {count} card.",
            "This filled the last cell while the {other} was still under {count} cards.",
            count,
        ),
        "cell": ngettext(
            "This gave a cell to the {card} while the {other} was still under {count} card.",
            "This gave a cell to the {card} while the {other} was still under {count} cards.",
            count,
        ),
        "last_column": ngettext(
            "This filled the only empty column while the {other} was still under {count} card.",
            "This filled the only empty column while the {other} was still under {count} cards.",
            count,
        ),
        "column": ngettext(
            "This gave a column to the {card} while the {other} was still under {count} card.",
            "This gave a column to the {card} while the {other} was still under {count} cards.",
            count,
        ),
        "buried_next": ngettext(
            "This left the {other}, which was next for home, under {count} card.",
            "This left the {other}, which was next for home, under {count} cards.",
            count,
        ),
        "buried_lower": ngettext(
            "This put the {card} over the {other}, which was then under {count} card.",
            "This put the {card} over the {other}, which was then under {count} cards.",
            count,
        ),
        "moved_more": ngettext(
            "From here the {card} moved {count} more time than it does in the better line.",
            "From here the {card} moved {count} more times than it does in the better line.",
            count,
        ),
        "cell_for_other": _(
            "This gave the {card} a cell, where the better line gives one to the {other}."
        ),
        "needless": _("In the better line the {card} needs no move of its own, except home."),
        "early_home": _("This sent the {card} home while the {other} might still have gone on it."),
        "took_place": _("This put the {card} in the place that the better line gives the {other}."),
        "elsewhere": _("The {card} was the card to move, but the better line puts it elsewhere."),
        "other_first": _("This moved the {card}, where the better line first moves the {other}."),
    }[code]


def _shortest_win(line: ReviewedLine) -> str:
    over, is_proved = line.moves_over_best, line.findings.is_proved(0)
    if over is None and is_proved:
        # Translators: Here and next, {cells} is like “4 cells”; {best} and {over} like “80 moves”.
        sentence = _("With {cells}, the shortest win takes {best}.")
    elif over is None:
        sentence = _("With {cells}, the best win found takes {best}.")
    elif over and is_proved:
        sentence = _("This win was {over} over the best with {cells}, which is {best}.")
    elif over:
        sentence = _("This win was {over} over the best found with {cells}, which is {best}.")
    elif is_proved:
        sentence = _("With {cells}, no win is shorter than this one.")
    else:
        sentence = _("With {cells}, the solver found no shorter win than this one.")
    return sentence.format(
        cells=cells_phrase(len(line.start.cells)),
        best=moves_phrase(line.finish(0) or 0),
        over=moves_phrase(over or 0),
    )


def _fewest_cells(line: ReviewedLine) -> str:
    found = line.findings
    fewest = found.fewest_cells or 1
    had = line.played.cells if line.played.won else len(line.start.cells)
    if fewest < had and found.are_fewest_proved:
        sentence = _("The deal can be won with {cells}, and no fewer.")
    elif fewest < had:
        sentence = _("The deal can be won with {cells}, which is the fewest found.")
    elif found.are_fewest_proved:
        sentence = _("No win of this deal scores fewer than {cells}.")
    else:
        sentence = _("The solver found no win with fewer than {cells}, but couldn't rule one out.")
    return sentence.format(cells=cells_phrase(fewest))
