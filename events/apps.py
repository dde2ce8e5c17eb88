from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        from common.hooks import maintenance
        from events import hooks
        from events.modes import EconomyAttempt, EventGame
        from games import modes
        from players.hooks import account_hooks

        modes.register(EventGame())
        modes.register(EconomyAttempt())
        account_hooks.register(hooks.EventsAccountHooks())
        maintenance.register(hooks.EventsMaintenance())
