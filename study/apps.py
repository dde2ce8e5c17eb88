from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "study"

    def ready(self) -> None:
        from common.hooks import maintenance
        from players.hooks import account_hooks
        from study import hooks

        account_hooks.register(hooks.StudyAccountHooks())
        maintenance.register(hooks.StudyMaintenance())
