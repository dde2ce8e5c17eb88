"""The positions and moves that the Learn pages show. Tests check what the pages say of them."""

from functools import reduce

from games.rules import cards
from games.rules.deals import CLASSIC, numbered_deck
from games.rules.moves import read_moves
from games.rules.position import Position


def _fragment(columns: str, cells: str, home: tuple[int, ...] = (0, 0, 0, 0)) -> Position:
    """Columns are parted by `|`, and `--` is an empty cell."""
    return Position(
        tuple(tuple(map(cards.from_code, column.split())) for column in columns.split("|")),
        tuple(None if code == "--" else cards.from_code(code) for code in cells.split()),
        home,
    )


def _with_autoplay(position: Position, moves: str) -> Position:
    for move in read_moves(moves):
        position = position.play(move)
        position = reduce(Position.play, position.autoplay(), position)
    return position


_DEAL_1 = Position.dealt(numbered_deck(1), CLASSIC)

POSITIONS = {
    "deal": _DEAL_1,
    "opening": _with_autoplay(_DEAL_1, "6a 6b"),
    "run": _fragment("KS 9H 8S 7D | 4D TC | 3S QH | JD 5C | 6H 2D | JS", "KD QS -- --"),
    "long_run": _fragment("KS 9H 8S 7D 6C | 4D TC | | 3S QH | JD 2C | JS", "KD QS 2H --"),
    "burial": _fragment("AD 2D 6S | KH 6C | 9C 5H | 3S QH | JD 8C | TS", "-- -- -- --"),
    "too_early": _fragment(
        "KD 2S 3C | 9S 4H | 8D QC | 2C JH | 7S TD | 6H", "KS QS 9C 7C", (1, 1, 3, 1)
    ),
}

# Past the championship's deals, so that it gives no record away.
SOLVED_DEAL = 100249
SOLUTION = """\
2h 7h 2h 1a 1h 6h 1h 81 4b 48
46 4h 4h 4h 27 2c 2h 1h 3h 5h
4h 3h 1h 32 38 36 3h 5h 23v3 2h
13 bh 62v3 84v3 8b 8h a2 5a 5d 5h
6h 7h 7h 4h 4h ch bh 4h 5h 64v2
6h 1h 85 8h 3h 7b 4h 7h dh 2h
3h 7h bh 2h 4h 7h ah 2h 5h 2h
3h 1h 3h"""
