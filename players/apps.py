from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.module_loading import autodiscover_modules


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from common.hooks import maintenance
        from players import hooks
        from players.accounts import sessions

        hooks.account_hooks.register(hooks.PlayersAccountHooks())
        maintenance.register(hooks.PlayersMaintenance())
        user_logged_in.connect(sessions.renew)
        user_logged_out.connect(sessions.close_streams)
        autodiscover_modules("notifications")
