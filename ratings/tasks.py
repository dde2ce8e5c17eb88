from freecell_site.support.jobs import job
from ratings import standings


@job(every=2)
def settle_standings() -> None:
    standings.settle()
