"""A simulated casual player, whose losses measure a deal's difficulty.

It looks one move ahead, by rules of thumb and a little whim, and never repeats a position. With no
new move to make it undoes one, and after `patience` moves and undos it gives up. All is in whole
numbers and seeded, so every site gets the same games. Changing it changes the levels: run
`python -m games.solver.calibrate` again, and delete the stored ones in a migration.
"""

from games.rules import levels
from games.rules.deals import Deck, Variant
from games.rules.moves import Move
from games.rules.position import Position
from games.solver.board import autoplay_safe, pack, play, start_of, unpack
from games.solver.cardsets import ALL_CARDS, count, hash_sets, slot_of
from games.solver.compiling import entry
from games.solver.heuristic import Weights, heuristic
from games.solver.layout import Layout, layout_of
from games.solver.lines import line_to_newest
from games.solver.steps import Steps, list_steps, new_steps
from games.solver.store import NONE, Store, add, clear, contains, key_of, new_store

# Send cards home, tidy the columns, dig towards the next cards, and keep cells and columns empty.
RULES_OF_THUMB = Weights(0, 6, 4, 4, 3, 1, 1, 1, 8, 8, 4)
WHIM = 10  # Each move looks up to this much worse, at random.
GAMES = 200


def level_of(deck: Deck, variant: Variant) -> int:
    """From 1 to 5. The variant must be one that `levels.scale_of` knows."""
    scale = levels.scale_of(variant)
    return scale.level(record_on(Position.dealt(deck, variant), scale.patience))


def record_on(position: Position, patience: int, games: int = GAMES) -> levels.Record:
    layout, store, steps = layout_of(position), new_store(patience + 1), new_steps()
    results = [_play(layout, store, steps, seed, patience) for seed in range(games)]
    return levels.Record(sum(left > 0 for left, _ in results), sum(map(sum, results)))


def game(position: Position, seed: int, patience: int) -> tuple[Move, ...]:
    """The line that led to the last new position of one game."""
    layout, store = layout_of(position), new_store(patience + 1)
    _play(layout, store, new_steps(), seed, patience)
    return line_to_newest(layout, store)


def looks_of(position: Position) -> int:
    """How bad it looks by the rules of thumb."""
    return _looks(layout_of(position))


@entry
def _looks(layout: Layout) -> int:
    return heuristic(layout, autoplay_safe(layout, start_of(layout)), RULES_OF_THUMB)


@entry
def _play(layout: Layout, store: Store, steps: Steps, seed: int, patience: int) -> tuple[int, int]:
    """The fewest cards that were ever left, and the moves and undos that were made."""
    clear(store)
    node = add(store, pack(autoplay_safe(layout, start_of(layout))), NONE)
    fewest_left = 52
    for made in range(patience + 1):
        board = unpack(layout, key_of(store, node))
        fewest_left = min(fewest_left, count(ALL_CARDS & ~board.home))
        if fewest_left == 0 or made == patience:
            break
        best, best_looks = pack(board), -1
        for index in range(list_steps(layout, board, steps)):
            card, target = int(steps[index, 0]), int(steps[index, 1])
            after = autoplay_safe(layout, play(layout, board, card, target))
            whim = slot_of(hash_sets(seed, made, card * 64 + target), WHIM)
            looks = heuristic(layout, after, RULES_OF_THUMB) + whim
            if (best_looks < 0 or looks < best_looks) and not contains(store, pack(after)):
                best, best_looks = pack(after), looks
        node = add(store, best, node) if best_looks >= 0 else store.nodes[node].parent
        if node == NONE:
            break
    return fewest_left, made
