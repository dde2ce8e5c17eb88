"""Sit&Go tables and the club rating."""

from freecell_site.settings import env

# The ready check, the countdown and the race of one frame.
FREECELL_CLUB_READY_SECONDS = env.integer("FREECELL_CLUB_READY_SECONDS", 60, least=1, most=3600)
FREECELL_CLUB_COUNTDOWN_SECONDS = env.integer("FREECELL_CLUB_COUNTDOWN_SECONDS", 5, most=60)
FREECELL_CLUB_FRAME_SECONDS = env.integer("FREECELL_CLUB_FRAME_SECONDS", 600, least=1, most=7200)
# Before the start: how long a seat is kept for a player who has no page of the site open.
FREECELL_CLUB_SEAT_SECONDS = env.integer("FREECELL_CLUB_SEAT_SECONDS", 300, least=30, most=86400)
# How long a table or a challenge waits to fill.
FREECELL_CLUB_TABLE_SECONDS = env.integer("FREECELL_CLUB_TABLE_SECONDS", 1800, least=30, most=86400)
# Rated frames between the same two players in one UTC day.
FREECELL_CLUB_PAIR_FRAMES = env.integer("FREECELL_CLUB_PAIR_FRAMES", 10, least=1)
# The reduction for idleness. Run rebuild_standings after changing either: they apply to the past.
FREECELL_CLUB_IDLE_DAYS = env.integer("FREECELL_CLUB_IDLE_DAYS", 30, least=1, most=3650)
FREECELL_CLUB_IDLE_PERCENT = env.integer("FREECELL_CLUB_IDLE_PERCENT", 2, least=1, most=100)

# About how long a computer opponent of each pace takes over a deal.
FREECELL_CLUB_GENTLE_SECONDS = env.integer("FREECELL_CLUB_GENTLE_SECONDS", 480, least=1, most=7200)
FREECELL_CLUB_STEADY_SECONDS = env.integer("FREECELL_CLUB_STEADY_SECONDS", 270, least=1, most=7200)
FREECELL_CLUB_SWIFT_SECONDS = env.integer("FREECELL_CLUB_SWIFT_SECONDS", 120, least=1, most=7200)
