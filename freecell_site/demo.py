"""Simulated players for `serve --demo`. Every post is a real solution that the rules verify."""

import random
from collections.abc import Iterator

from games.rules.deals import Variant, numbered_deck
from games.rules.position import Position
from games.rules.replay import Win, replay
from games.solver import fast
from players.models import Player
from ratings import standings
from sectors import numbering, pars, posting
from sectors.models import Post

# Each name, with the cells that the player tries, and how many games they try.
CAST = {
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
# Deals whose proofs are among the cheapest, so that some games are seen frozen.
FROZEN_DEALS = (28, 46, 75, 58)
SEARCH_BUDGET = 30_000


def fill() -> Iterator[str]:
    """Post their wins, saying how it is going. A site that has been filled is left alone."""
    if Post.objects.filter(
        game=FROZEN_DEALS[-1], player__is_simulated=True, game__par_cells__gt=0
    ).exists():
        return
    dice = random.Random(1978)
    cast = {name: _simulated(name) for name in CAST}
    # Stronger players come later on the whole, so that games change hands.
    tries = [
        (dice.random() - cells / 6, name, cells, dice.random())
        for name, (counts, games) in CAST.items()
        for cells in dice.choices(counts, k=games)
    ]
    for _, name, cells, choice in sorted(tries):
        player = cast[name]
        player.refresh_from_db()
        # Mostly sector 1, whose first games are left for the visitor; else the one for their rank.
        other = 201 if player.best_rank >= 2 else 101
        deal = 4 + int(choice * 128) if choice < 0.75 else other + int((choice - 0.75) * 120)
        if win := _solve(deal, cells):
            _post(player, deal, win)
    yield f"Simulated players have made {Post.objects.count()} posts."
    _freeze_some(cast["sim-heron"])
    yield "Some of their games are frozen at par."


def _simulated(name: str) -> Player:
    bio = "A simulated player. Its wins are real solutions, found by the site's solver."
    return Player.objects.named(name).first() or Player.objects.create_user(
        name, is_simulated=True, bio=bio
    )


def _solve(deal: int, cells: int) -> Win | None:
    start = Position.dealt(numbered_deck(deal), Variant(numbering.COLUMNS, cells))
    outcome = fast.search(start, max_positions=SEARCH_BUDGET)
    return replay(start, outcome.moves) if outcome.verdict == "won" else None


def _post(player: Player, deal: int, win: Win) -> None:
    try:
        posting.post_win(player, deal, win, Post.Source.PLAYED)
    except posting.RefusedError:
        return  # Their rank has just shut them out of that sector.
    standings.settle()


def _freeze_some(player: Player) -> None:
    from games.solver.par import prove  # Compiling this takes a while, so the posts come first.

    for deal in FROZEN_DEALS:
        result = prove(deal)
        if result.proven and result.win:
            pars.store(deal, result.win.solution)
            _post(player, deal, result.win)
