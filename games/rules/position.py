"""A layout of the cards, and the moves that are legal in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.rules import cards
from games.rules.cards import Card
from games.rules.deals import Deck, Variant
from games.rules.errors import IllegalMoveError
from games.rules.moves import CELLS, COLUMNS, HOME, Move

Pile = tuple[Card, ...]

_COLUMN_AT = {name: index for index, name in enumerate(COLUMNS)}
_CELL_AT = {name: index for index, name in enumerate(CELLS)}
_HOME_FROM = {name: Move(name, HOME) for name in COLUMNS + CELLS}


@dataclass(frozen=True, slots=True)
class Position:
    """A column's last card is the uncovered one. `home` holds a height for each suit."""

    columns: tuple[Pile, ...]
    cells: tuple[Card | None, ...]
    home: tuple[int, ...] = (0, 0, 0, 0)

    @classmethod
    def dealt(cls, deck: Deck, variant: Variant) -> "Position":
        columns = tuple(deck[first :: variant.columns] for first in range(variant.columns))
        return cls(columns, (None,) * variant.cells)

    @property
    def cards_home(self) -> int:
        return sum(self.home)

    @property
    def places(self) -> str:
        """The names of this position's columns and cells."""
        return COLUMNS[: len(self.columns)] + CELLS[: len(self.cells)]

    def pile(self, place: str) -> Pile:
        """The cards in a column or a cell."""
        index = _COLUMN_AT.get(place)
        if index is not None:
            if index >= len(self.columns):
                raise IllegalMoveError(code="no_such_column", column=index + 1)
            return self.columns[index]
        index = _CELL_AT.get(place)
        if index is None or index >= len(self.cells):
            raise IllegalMoveError(code="no_such_cell", cell=place)
        card = self.cells[index]
        return () if card is None else (card,)

    def run_length(self, place: str) -> int:
        """How many of the last cards there build down in alternating colours."""
        pile = self.pile(place)
        length = min(len(pile), 1)
        while length < len(pile) and cards.builds_on(pile[-length], pile[-length - 1]):
            length += 1
        return length

    def run_limit(self, *, to_empty_column: bool = False) -> int:
        """The most cards that can move at once. The destination isn't an empty column."""
        spare_columns = max(self.columns.count(()) - to_empty_column, 0)
        return (self.cells.count(None) + 1) << spare_columns

    def cards_moved(self, move: Move) -> Pile:
        """The cards that `move` carries, or `IllegalMoveError` with the reason."""
        origin, target = move.source, move.target
        source = self.pile(origin)
        if not source:
            if origin in COLUMNS:
                raise IllegalMoveError(code="column_empty", column=_column_number(origin))
            raise IllegalMoveError(code="cell_empty", cell=origin)
        if origin == target:
            raise IllegalMoveError(code="same_place")
        if target in _COLUMN_AT:
            return source[-self._run_size(move, source) :]
        if move.size not in (None, 1):
            raise IllegalMoveError(code="run_needs_column")
        card = source[-1]
        if target != HOME:
            if self.pile(target):
                raise IllegalMoveError(code="cell_full", cell=target)
        elif self.home[card % 4] != card // 4:
            wanted = self.home[card % 4] * 4 + card % 4
            raise IllegalMoveError(code="home_out_of_order", card=card, other_card=wanted)
        return (card,)

    def _run_size(self, move: Move, source: Pile) -> int:
        target = self.pile(move.target)
        size = target[-1] // 4 - source[-1] // 4 if target else move.size or 1
        is_run = size == 1 or 1 < size <= self.run_length(move.source)
        if target:
            if not (is_run and cards.builds_on(source[-size], target[-1])):
                is_one = self.run_length(move.source) == 1
                code = "card_does_not_fit" if is_one else "run_does_not_fit"
                raise IllegalMoveError(code=code, card=source[-1], other_card=target[-1])
            if move.size not in (None, size):
                raise IllegalMoveError(code="wrong_run_size", size=size, asked=move.size)
        elif not is_run:
            if move.source in COLUMNS:
                column = _column_number(move.source)
                raise IllegalMoveError(code="no_run_in_column", column=column, size=size)
            raise IllegalMoveError(code="no_run_in_cell", cell=move.source, size=size)
        if size > 1 and size > (limit := self.run_limit(to_empty_column=not target)):
            raise IllegalMoveError(code="run_too_long", size=size, limit=limit)
        return size

    def play(self, move: Move) -> "Position":
        """The position after one move, with no autoplay."""
        return self.play_all((move,))

    def play_all(self, moves: Iterable[Move]) -> "Position":
        """The position after these moves. It is quicker than making every position on the way."""
        columns, cells, home = list(self.columns), list(self.cells), list(self.home)
        changing = Position(columns, cells, home)  # type: ignore[arg-type]
        for move in moves:
            moved = changing.cards_moved(move)
            source, target = move.source, move.target
            index = _COLUMN_AT.get(source)
            if index is not None:
                columns[index] = columns[index][: -len(moved)]
            else:
                cells[_CELL_AT[source]] = None
            if target == HOME:
                home[moved[0] % 4] += 1
            elif target in _COLUMN_AT:
                columns[_COLUMN_AT[target]] += moved
            else:
                cells[_CELL_AT[target]] = moved[0]
        return Position(tuple(columns), tuple(cells), tuple(home))

    def cells_needed(self, move: Move) -> int:
        """The fewest cells with which this legal move can be made from here."""
        in_use = len(self.cells) - self.cells.count(None)
        if move.target in CELLS:
            return in_use + 1
        if move.target == HOME:
            return in_use
        spare_columns = self.columns.count(()) - (not self.pile(move.target))
        return in_use + ((len(self.cards_moved(move)) - 1) >> spare_columns)

    def legal_moves(self) -> Iterator[Move]:
        """Every legal move, even those that only swap one empty cell or column for another."""
        for source in self.places:
            run = self.run_length(source)
            for target in (HOME + self.places) if run else "":
                to_empty = target in COLUMNS and not self.pile(target)
                for size in (None, *range(2, run + 1)) if to_empty else (None,):
                    move = Move(source, target, size)
                    try:
                        self.cards_moved(move)
                    except IllegalMoveError:
                        continue
                    yield move

    def autoplay(self) -> tuple[Move, ...]:
        """The moves home that autoplay makes from here."""
        return self._moves_home(safe_only=True)

    def finish(self) -> tuple[Move, ...]:
        """Every move home that can be made in a row. From a won position, that is all the rest."""
        return self._moves_home(safe_only=False)

    def is_won(self) -> bool:
        return len(self.finish()) == sum(map(len, self._piles()))

    def _piles(self) -> list[Pile]:
        return [*self.columns, *(() if card is None else (card,) for card in self.cells)]

    def _moves_home(self, *, safe_only: bool) -> tuple[Move, ...]:
        """Try the columns and then the cells, one card from each, until no card can go home."""
        piles, home, places = self._piles(), list(self.home), self.places
        moves: list[Move] = []
        made = -1
        while made < len(moves):
            made = len(moves)
            for index, pile in enumerate(piles):
                if not pile:
                    continue
                card = pile[-1]
                if home[card % 4] == card // 4 and (not safe_only or _is_safe(card, home)):
                    home[card % 4] += 1
                    piles[index] = pile[:-1]
                    moves.append(_HOME_FROM[places[index]])
        return tuple(moves)


def _is_safe(card: Card, home: list[int]) -> bool:
    """Aces, twos, and a card whose two lower neighbours of the other colour are home."""
    others = (home[0], home[3]) if cards.is_red(card) else (home[1], home[2])
    return cards.rank(card) <= 2 or min(others) >= cards.rank(card) - 1


def _column_number(place: str) -> int:
    return COLUMNS.index(place) + 1
