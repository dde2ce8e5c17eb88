"""Write the table of `games.rules.levels` again: `python -m games.solver.calibrate`."""

import json
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

from games.rules import winnable
from games.rules.deals import CLASSIC, VARIANTS, Variant, numbered_deck
from games.rules.levels import LEVELS, TABLE, Scale
from games.rules.position import Position
from games.solver import casual, fast

# How many winnable deals are graded, and of how many at most they are the first.
SAMPLE, CLASSIC_SAMPLE, MOST_TRIED = 200, 5000, 5000
FEWEST = 25
MAX_POSITIONS = 200_000
PATIENCE = (40, 60, 90, 130, 200, 300, 500, 1000)
TRIAL_GAMES = 10


def sample_of(variant: Variant) -> dict[int, Position]:
    def dealt(deal: int) -> Position:
        return Position.dealt(numbered_deck(deal), variant)

    size = CLASSIC_SAMPLE if variant == CLASSIC else SAMPLE
    won = (
        deal
        for deal in winnable.RANDOM_DEALS[:MOST_TRIED]
        if fast.search(dealt(deal), max_positions=MAX_POSITIONS).verdict == "won"
    )
    return {deal: dealt(deal) for deal in islice(won, size)}


def patience_for(starts: list[Position]) -> int:
    """The least with which it wins half its games, so that it tells deals apart in any variant."""
    for patience in PATIENCE:
        losses = sum(casual.record_on(start, patience, TRIAL_GAMES).losses for start in starts)
        if 2 * losses <= len(starts) * TRIAL_GAMES:
            break
    return patience


def scale_for(variant: Variant) -> Scale | None:
    sample = sample_of(variant)
    if len(sample) < FEWEST:
        return None
    patience = patience_for(list(sample.values())[:SAMPLE])
    records = {deal: casual.record_on(start, patience) for deal, start in sample.items()}
    ranked = sorted(records.values())
    scale = Scale(patience, [ranked[len(ranked) * n // len(LEVELS)] for n in LEVELS[:-1]], [])
    scale.deals.extend(
        [deal for deal, record in records.items() if scale.level(record) == level]
        for level in LEVELS
    )
    return scale


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        scales = zip(VARIANTS, pool.map(scale_for, VARIANTS), strict=True)
        table = {str(variant): scale for variant, scale in scales if scale}
    TABLE.write_text(json.dumps(table, separators=(",", ":")) + "\n")
