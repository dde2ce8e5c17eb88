"""Who the simulated players are, and how they win a game."""

from games.models import Play
from games.rules.moves import write_moves
from games.rules.position import Position
from games.rules.replay import Win, replay
from games.services import plays
from games.solver import fast
from games.solver.limits import POSITIONS_PER_POOLED_DEAL
from players.models import Player

# Each name, strongest first, with the cells that the player tries and how many games.
PROFILES = {
    "sim-heron": ((1, 2, 2, 3), 70),
    "sim-otter": ((1, 2, 3), 45),
    "sim-marten": ((2, 3), 35),
    "sim-wren": ((2, 3, 4), 25),
    "sim-badger": ((3, 4), 25),
    "sim-plover": ((3, 4), 18),
    "sim-vole": ((4,), 18),
    "sim-linnet": ((4, 5), 12),
    "sim-newt": ((4, 5, 6), 10),
    "sim-pipit": ((5, 6, 8), 6),
}
BIO = "A simulated player. Its wins are real solutions, found by the site's solver."
SEARCH_BUDGET = 30_000


def get_or_create_all() -> list[Player]:
    return [
        Player.objects.named(name).first()
        or Player.objects.create_user(name, is_simulated=True, bio=BIO)
        for name in PROFILES
    ]


def solve(start: Position, budget: int = SEARCH_BUDGET) -> Win | None:
    outcome = fast.search(start, max_positions=budget)
    return replay(start, outcome.moves) if outcome.verdict == "won" else None


def play_out(play: Play, cells: int = 4) -> bool:
    """Win an unplayed game with at most that many cells, if the search finds a way."""
    start = Position(play.start_position.columns, (None,) * cells)
    # With every cell, it searches as far as the search that let a secret deal into its pool.
    win = solve(start, POSITIONS_PER_POOLED_DEAL if start == play.start_position else SEARCH_BUDGET)
    if win:
        plays.record(play, plays.line_after(play, write_moves(win.line)))
    return win is not None
