from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Fill the demo site with simulated players. `serve --demo` runs this for you."

    def handle(self, *args: Any, **options: Any) -> None:
        # Posts can't be deleted, so simulated ones must never reach a real site.
        if not settings.FREECELL_DATA_DIR.name.endswith("-demo"):
            raise CommandError("This isn't the demo site's data folder. Use serve --demo.")
        from freecell_site import demo  # It loads the solver.

        for progress in demo.fill():
            self.stdout.write(progress)
