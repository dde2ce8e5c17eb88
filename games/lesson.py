"""The lesson's positions and words. Its first four steps are one game."""

from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.rules import cards
from games.rules.moves import read_move
from games.rules.position import Position

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Task(NamedTuple):
    """A task with no prompt leaves the last one on show."""

    move: str
    prompt: "StrOrPromise" = ""


@dataclass(frozen=True)
class Step:
    """With a `record`, any better win completes the step, and the tasks' moves are only hints."""

    title: "StrOrPromise"
    start: Position
    tasks: tuple[Task, ...]
    conclusion: "StrOrPromise"
    record: tuple[int, int] | None = None

    @property
    def positions(self) -> list[Position]:
        """The position before each task, and then the one after the last."""
        positions = [self.start]
        for task in self.tasks:
            after = positions[-1].play(read_move(task.move))
            positions.append(reduce(Position.play, after.autoplay(), after))
        return positions


def _position(*columns: str) -> Position:
    """The cards that aren't in a column are home."""
    piles = tuple(tuple(map(cards.from_code, column.split())) for column in columns)
    suits = [cards.suit(card) for pile in piles for card in pile]
    return Position(piles, (None,) * 4, tuple(13 - suits.count(suit) for suit in range(4)))


MOVING = Step(
    _("Moving cards"),
    _position(
        "KD 4D JH 2D QC AS 6H",
        "8D 3H TC 4H 4C 9D 7S",
        "5H QS 7D AC JD 2S 9C",
        "3C 9H KC 6S 2H 4S TD",
        "6D 5C 8H AD 7C 3S",
        "TS 2C JC QH TH KS",
        "8S 5D 8C 3D AH KH",
        "6C 9S 7H 5S QD JS",
    ),
    (
        Task(
            "12",
            _(
                "A card goes on one that is one higher, of the other colour. "
                "Drag the 6 of hearts onto the 7 of spades."
            ),
        ),
        Task(
            "34",
            _(
                "That freed an ace, which went home by itself. "
                "Tapping works too: tap the 9 of clubs, then the 10 of diamonds."
            ),
        ),
        Task(
            "5h",
            _(
                "Each suit goes home in order, from ace to king. "
                "Tap the 3 of spades, and tap it again to make its best move."
            ),
        ),
    ),
    _("Get all 52 cards home, and you win. You can undo as much as you like."),
)

CELLS = Step(
    _("Free cells"),
    MOVING.positions[-1],
    (
        Task(
            "5a",
            _(
                "The 7 of clubs covers an ace, and fits on no column. "
                "Put it in a free cell: each of the four holds any one card."
            ),
        ),
        Task(
            "a5",
            _("Empty your cells whenever you can. Move the 7 of clubs onto the 8 of hearts."),
        ),
    ),
    _("All four cells are free again. “Cells used” remembers that you needed one."),
)

RUNS = Step(
    pgettext_lazy("of cards", "Runs"),
    CELLS.positions[-1],
    (
        Task(
            "54",
            _(
                "Cards going down in alternating colours are a run, and move together. "
                "Move the 8 of hearts onto the 9 of clubs."
            ),
        ),
        Task(
            "48",
            _(
                "With four empty cells you can move five cards. "
                "Move the run from the 10 of diamonds onto the jack of spades."
            ),
        ),
    ),
    _("A run borrows empty cells on its way, so moving those four cards used three."),
)

EMPTY_COLUMN = Step(
    _("An empty column"),
    RUNS.positions[-1],
    (
        Task(
            "58",
            _(
                "An empty column is worth even more than a cell. "
                "Make one: move the 6 of diamonds onto the 7 of clubs."
            ),
        ),
        Task(
            "86",
            _(
                "It doubles how many cards you can move, to ten. "
                "Move all eight from the queen of diamonds onto the king of spades."
            ),
        ),
        Task(
            "75",
            _("An empty column takes any card. Put the king of hearts there, to free an ace."),
        ),
    ),
    _("Those are all the rules of FreeCell. The last step shows what people play for here."),
)

TAKING = Step(
    _("Taking a deal"),
    _position(
        "9S 8S TD QD KC", "9H TS", "9C TH", "9D TC", "KS QH JC", "KD QS JD", "KH JH", "QC JS"
    ),
    (
        Task(
            "1a",
            _(
                "A championship deal belongs to whoever wins it with the fewest cells. "
                "This one's holder needed 3. Free the 8 of spades with only 2."
            ),
        ),
        Task("1b"),
        Task("15"),
    ),
    _("A win with fewer cells takes the deal. So does one with as many cells and fewer moves."),
    record=(3, 24),
)

STEPS = (MOVING, CELLS, RUNS, EMPTY_COLUMN, TAKING)
