"""One thing about a poor move that anybody can check on the board."""

from collections.abc import Sequence
from typing import NamedTuple

from games.lines.by_card import CELL, FOUNDATION, CardMove, card_moves
from games.rules import cards
from games.rules.cards import Card
from games.rules.moves import CELLS, HOME, Move
from games.rules.position import Position

# The kinds of mistake, which are also the themes of puzzles. They are stored.
CELL_USE, COLUMN_USE, BURYING, EARLY_HOME, ORDER = "cells", "columns", "burying", "home", "order"


class Fact(NamedTuple):
    """`study.wording` has a sentence for each code. `card` is the one that was moved."""

    code: str
    theme: str
    card: Card
    other: Card | None = None
    number: int = 0


def of_losing_move(position: Position, move: Move, better: Sequence[Move]) -> Fact:
    """`better` wins from the position."""
    card, after = position.cards_moved(move)[0], position.play(move)
    instead = card_moves(position, [(each,) for each in better])
    found = None
    first = next((each for each in instead if each.onto != FOUNDATION), instead[0])
    if move.target == HOME:
        found = _sent_home(card, after, instead)
    elif move.target in CELLS and first.onto == CELL:
        # The better line is just as short of cells, so that is no reason.
        found = Fact("cell_for_other", CELL_USE, card, first.card) if first.card != card else None
    elif move.target in CELLS:
        found = _took_room("cell", CELL_USE, card, after, is_last=None not in after.cells)
    elif not position.pile(move.target):
        found = _took_room("column", COLUMN_USE, card, after, is_last=() not in after.columns)
    else:
        found = _built(card, position.pile(move.target), after, instead)
    if found is None and instead[0].card == card:
        return Fact("elsewhere", ORDER, card)
    return found or Fact("other_first", ORDER, card, instead[0].card)


def of_costly_move(position: Position, played: Sequence[Move], better: Sequence[Move]) -> Fact:
    """`played` is the rest of the game from the position, beginning with that move."""
    card = position.cards_moved(played[0])[0]
    mine, theirs = (_times_moved(card, position, line) for line in (played, better))
    if mine and not theirs:
        return Fact("needless", ORDER, card)
    if mine > theirs:
        return Fact("moved_more", ORDER, card, number=mine - theirs)
    return of_losing_move(position, played[0], better)


def _times_moved(card: Card, position: Position, line: Sequence[Move]) -> int:
    made = card_moves(position, [(each,) for each in line])
    return sum(each.card == card and each.onto != FOUNDATION for each in made)


def _sent_home(card: Card, after: Position, instead: Sequence[CardMove]) -> Fact | None:
    wanting = [each.card for each in instead if each.onto == card]
    wanting += [other for other in cards.DECK if cards.builds_on(other, card)]
    left = [other for other in wanting if cards.rank(other) > after.home[cards.suit(other)]]
    return Fact("early_home", EARLY_HOME, card, left[0]) if left else None


def _took_room(what: str, theme: str, card: Card, after: Position, *, is_last: bool) -> Fact | None:
    covered = [(each, over) for each in _wanted(after) if (over := _cards_over(each, after))]
    if not covered:
        return None
    other, over = min(covered, key=lambda pair: (cards.rank(pair[0]), -pair[1]))
    return Fact(f"last_{what}" if is_last else what, theme, card, other, over)


def _built(
    card: Card, pile: Sequence[Card], after: Position, instead: Sequence[CardMove]
) -> Fact | None:
    if wanted := sorted(set(pile) & set(_wanted(after))):
        return Fact("buried_next", BURYING, card, wanted[0], _cards_over(wanted[0], after))
    rival = next((each.card for each in instead if each.onto == pile[-1]), card)
    if rival != card:
        return Fact("took_place", ORDER, card, rival)
    if cards.rank(lowest := min(pile)) < cards.rank(card):
        return Fact("buried_lower", BURYING, card, lowest, _cards_over(lowest, after))
    return None


def _wanted(position: Position) -> list[Card]:
    """The next card of each foundation."""
    return [height * 4 + suit for suit, height in enumerate(position.home) if height < 13]


def _cards_over(card: Card, position: Position) -> int:
    return next((len(pile) - 1 - pile.index(card) for pile in position.columns if card in pile), 0)
