"""From a search's winning node back to moves that `games.rules` has played and accepted."""

from games.rules.cards import DECK, Card
from games.rules.moves import CELLS, COLUMNS, HOME, Move
from games.rules.position import Position
from games.solver.board import TO_CELL, TO_FLOOR, TO_HOME
from games.solver.cardsets import CardSet
from games.solver.store import NONE, Store


def winning_line(start: Position, store: Store) -> tuple[Move, ...]:
    """Every move from `start` to the newest node of the store, where all the cards are home."""
    game = _Game(start)
    for card, target, in_play in _steps_to_the_win(store):
        game.settle(in_play)
        game.move(card, target)
    rest = game.position.finish()
    if game.position.cards_home + len(rest) != len(DECK):
        raise RuntimeError("The solver's line doesn't win.")
    return (*game.line, *rest)


def _steps_to_the_win(store: Store) -> list[tuple[Card, int, CardSet]]:
    """Each step up to the last that isn't a move home, with the cards in play before it."""
    steps: list[tuple[Card, int, CardSet]] = []
    _, parent, _, _, card, target = store.nodes.item(store.tally["stored"])
    while parent != NONE:
        step = card, target
        key, parent, _, _, card, target = store.nodes.item(parent)
        if steps or step[1] != TO_HOME:
            one, two, three = key.tolist()
            steps.append((*step, one | two | three))
    return steps[::-1]


class _Game:
    """A game under the rules, told its moves by card and not by place."""

    def __init__(self, start: Position) -> None:
        self.position = start
        self.line: list[Move] = []
        self.place_of = {card: place for place in start.places for card in start.pile(place)}

    def move(self, card: Card, target: int) -> None:
        source = self.place_of[card]
        if target == TO_HOME:
            move = Move(source, HOME)
            del self.place_of[card]
        else:
            pile = self.position.pile(source)
            run = pile[pile.index(card) :]
            size = len(run) if target == TO_FLOOR and len(run) > 1 else None
            move = Move(source, self._place_for(target), size)
            self.place_of.update(dict.fromkeys(run, move.target))
        self.position = self.position.play(move)
        self.line.append(move)

    def settle(self, in_play: CardSet) -> None:
        """Send home the cards that the search no longer had in play, the lowest first."""
        if len(self.place_of) == in_play.bit_count():
            return
        owed = sorted(card for card in self.place_of if not in_play >> card & 1)
        while owed:
            card = next(filter(self._can_go_home, owed))
            self.move(card, TO_HOME)
            owed.remove(card)

    def _can_go_home(self, card: Card) -> bool:
        is_next = self.position.home[card % 4] == card // 4
        return is_next and self.position.pile(self.place_of[card])[-1] == card

    def _place_for(self, target: int) -> str:
        if target == TO_CELL:
            return CELLS[self.position.cells.index(None)]
        if target == TO_FLOOR:
            return COLUMNS[self.position.columns.index(())]
        return self.place_of[target]
