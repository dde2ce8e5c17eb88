"""The puzzle rating: Elo's system, with each first try as a game between player and puzzle."""

START, LEAST = 1000, 100
# A rating moves faster while there is little to go on.
SETTLED_AFTER = 20
FIRST_FACTOR, LATER_FACTOR = 48, 24
# The first puzzle of a run, and how much harder each next one is.
RUN_START, RUN_STEP = 700, 50


def after_try(rating: int, tries: int, opponent: int, *, won: bool) -> int:
    """`tries` are those that this side had before. A result always moves it by at least 1."""
    expected = 1 / (1 + 10 ** ((opponent - rating) / 400))
    factor = FIRST_FACTOR if tries < SETTLED_AFTER else LATER_FACTOR
    change = max(round(factor * abs(won - expected)), 1)
    return max(rating + (change if won else -change), LEAST)
