from freecell_site.support.jobs import job
from moderation.flags import sweep


@job(every=3)
def raise_flags() -> None:
    sweep.run()
