"""The board and games in progress."""

from freecell_site.settings import env

# How long a guest's game is kept after its last move.
FREECELL_GUEST_GAME_DAYS = env.integer("FREECELL_GUEST_GAME_DAYS", 60, least=1, most=3650)
