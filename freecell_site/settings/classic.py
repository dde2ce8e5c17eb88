"""Streaks, the deal of the day, pools and hints."""

from freecell_site.settings import env

FREECELL_STREAK_IDLE_DAYS = env.integer("FREECELL_STREAK_IDLE_DAYS", 14, least=1, most=3650)

FREECELL_POOL_SIZE_CLASSIC = env.integer("FREECELL_POOL_SIZE_CLASSIC", 200, least=1, most=100_000)
FREECELL_POOL_SIZE = env.integer("FREECELL_POOL_SIZE", 10, least=1, most=10_000)

FREECELL_HINT_SEARCH_MS = env.integer("FREECELL_HINT_SEARCH_MS", 1000, least=50, most=5000)
