from common.jobs import job
from community.services import seasons


@job(every=30)
def give_season_trophies() -> None:
    seasons.give_due_trophies()
