"""From a search's winning node back to moves that `games.rules` has played and accepted."""

from collections.abc import Iterator

from games.rules.cards import DECK, Card
from games.rules.moves import CELLS, COLUMNS, HOME, Move
from games.rules.position import Position
from games.solver.board import TO_CELL, TO_FLOOR, TO_HOME
from games.solver.cardsets import CardSet
from games.solver.store import NONE, Store


def winning_line(start: Position, store: Store) -> tuple[Move, ...]:
    """Every move from `start` to the newest node of the store, where all the cards are home."""
    position, line = start, []
    for step, in_play in reversed(list(_ancestry(store))):
        if step:
            line.append(_named(position, *step))
            position = position.play(line[-1])
        while move := _settling_move(position, in_play):
            line.append(move)
            position = position.play(move)
    if position.cards_home != len(DECK):
        raise RuntimeError("The solver's line doesn't win.")
    return tuple(line)


def _ancestry(store: Store) -> Iterator[tuple[tuple[Card, int] | None, CardSet]]:
    """Back to the start: the step to each node, and the cards that it left in play."""
    node = store.tally["stored"]
    while node != NONE:
        key, node, _, _, card, target = store.nodes[node].item()
        one, two, three = key.tolist()
        yield (None if node == NONE else (card, target)), one | two | three


def _named(position: Position, card: Card, target: int) -> Move:
    source, size = _locate(position, card)
    if target == TO_HOME:
        return Move(source, HOME)
    if target == TO_CELL:
        return Move(source, CELLS[position.cells.index(None)])
    if target == TO_FLOOR:
        return Move(source, COLUMNS[position.columns.index(())], size if size > 1 else None)
    return Move(source, _locate(position, target)[0])


def _locate(position: Position, card: Card) -> tuple[str, int]:
    """A card's place, and how many cards move when it does."""
    for name, column in zip(COLUMNS, position.columns, strict=False):
        if card in column:
            return name, len(column) - column.index(card)
    return CELLS[position.cells.index(card)], 1


def _settling_move(position: Position, in_play: CardSet) -> Move | None:
    """A move home for a card that the search no longer had in play."""
    for suit, height in enumerate(position.home):
        card = height * 4 + suit
        if card in DECK and not in_play >> card & 1:
            source, size = _locate(position, card)
            if size == 1:
                return Move(source, HOME)
    return None
