"""The championship's own periods and thresholds, and the job that proves par."""

from freecell_site.settings import env

FREECELL_GOLD = env.choice("FREECELL_GOLD", "earned", ("earned", "granted", "everyone"))
FREECELL_PAID_TAKES = env.integer("FREECELL_PAID_TAKES", 3)
FREECELL_QUIET_DAYS = env.integer("FREECELL_QUIET_DAYS", 30, least=1, most=3650)
FREECELL_OPEN_AT_PERCENT = env.integer("FREECELL_OPEN_AT_PERCENT", 80, least=1, most=100)
FREECELL_MAX_WATCHED = env.integer("FREECELL_MAX_WATCHED", 100, least=1, most=1000)
FREECELL_SOLVER_MEMORY_MB = env.integer("FREECELL_SOLVER_MEMORY_MB", 1024, least=384)
FREECELL_SOLVER_PROCESSES = env.integer("FREECELL_SOLVER_PROCESSES", 1, least=1, most=60)
