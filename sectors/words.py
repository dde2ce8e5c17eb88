"""Scores as people say them."""

from sectors.models import Game


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def score_words(cells: int, moves: int) -> str:
    return f"{counted(cells, 'cell')} and {counted(moves, 'move')}"


def distance_from_par(game: Game) -> str:
    """Empty without both a record and a par. Moves compare only when the cells are equal."""
    if not (game.par and game.cells and game.moves):
        return ""
    if game.is_frozen:
        return "at par"
    cells, moves = game.cells - game.par[0], game.moves - game.par[1]
    return f"{counted(cells, 'cell') if cells else counted(moves, 'move')} over par"
