from importlib import import_module

from django.contrib.admin import apps


class AdminConfig(apps.SimpleAdminConfig):
    """No autodiscovery: it would bring in Django's forms for groups and permissions."""

    default_site = "moderation.admin.site.ModeratorsSite"

    def ready(self) -> None:
        super().ready()
        for module in ("cases", "players", "results", "records", "events", "community"):
            import_module(f"moderation.admin.{module}")
