from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from common.hooks import maintenance
        from common.timers import timers
        from games import modes
        from tournaments.hooks import ClubMaintenance, FrameTimer, TableTimer
        from tournaments.modes import ClubFrame

        modes.register(ClubFrame())
        maintenance.register(ClubMaintenance())
        timers.register(FrameTimer())
        timers.register(TableTimer())
