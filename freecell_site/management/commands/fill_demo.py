from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Fill the demo site with simulated players. `serve --demo` runs this for you."

    def handle(self, *args: Any, **options: Any) -> None:
        # Posts can't be deleted, so simulated ones must never reach a real site.
        if not settings.FREECELL_DATA_DIR.name.endswith("-demo"):
            raise CommandError("This isn't the demo site's data folder. Use serve --demo.")
        filled = settings.FREECELL_DATA_DIR / "filled"
        if filled.exists():
            return
        from freecell_site.demo import (  # These load the solver.
            championship,
            community,
            events,
            other_modes,
            simulated_players,
        )

        players = simulated_players.get_or_create_all()
        for step, message in (
            (championship.take_games, "Simulated players have taken their games."),
            (community.hold_a_season, "Simulated players have played out a season."),
            (championship.work_on_deals, "Simulated players have worked on a famous deal."),
            (other_modes.build_streaks, "Simulated players have built streaks."),
            (other_modes.play_the_daily, "Simulated players have played the deal of the day."),
            (other_modes.try_puzzles, "Simulated players have tried the first puzzles."),
            (events.hold_events, "Simulated players have held events."),
            (community.form_a_team, "Simulated players have formed a team, with a league."),
            (championship.freeze_games, "Simulated players have frozen some games at par."),
            (other_modes.hold_a_knockout, "Simulated players have held a Sit&Go."),
        ):
            step(players)
            self.stdout.write(message)
        filled.touch()
