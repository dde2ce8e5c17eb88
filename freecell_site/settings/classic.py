"""Guests' games, lines, streaks, the deal of the day, pools, hints and puzzles."""

from freecell_site.settings import env

# How long a guest's game is kept after its last move.
FREECELL_GUEST_GAME_DAYS = env.integer("FREECELL_GUEST_GAME_DAYS", 60, least=1, most=3650)

# The most lines, and moves in all of them, that one person keeps on one deal.
FREECELL_TREE_LINES = env.integer("FREECELL_TREE_LINES", 200, least=10, most=1000)
FREECELL_TREE_MOVES = env.integer("FREECELL_TREE_MOVES", 20_000, least=2000, most=100_000)

# A list of current streaks leaves out anyone who has finished no game of its variant for this long.
FREECELL_STREAK_IDLE_DAYS = env.integer("FREECELL_STREAK_IDLE_DAYS", 14, least=1, most=3650)

# How many proved deals are kept ready for 8×4, and for each other variant.
FREECELL_POOL_SIZE_CLASSIC = env.integer("FREECELL_POOL_SIZE_CLASSIC", 200, least=1, most=100_000)
FREECELL_POOL_SIZE = env.integer("FREECELL_POOL_SIZE", 10, least=1, most=10_000)

# About how long the solver searches before it says "don't know". It is counted in positions.
FREECELL_HINT_SEARCH_MS = env.integer("FREECELL_HINT_SEARCH_MS", 1000, least=50, most=5000)

# The fewest puzzles that are kept.
FREECELL_PUZZLE_STOCK = env.integer("FREECELL_PUZZLE_STOCK", 500, most=100_000)
