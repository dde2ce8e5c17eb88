from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "community"

    def ready(self) -> None:
        from common.hooks import maintenance
        from community import hooks
        from events.audiences import audiences
        from players import circles
        from players.hooks import account_hooks
        from sectors.hooks import championship_listeners

        account_hooks.register(hooks.CommunityAccountHooks())
        audiences.register(hooks.TeamAudience())
        championship_listeners.register(hooks.SeasonListener())
        circles.sources.register(hooks.TeamCircles())
        maintenance.register(hooks.CommunityMaintenance())
