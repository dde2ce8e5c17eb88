"""A clock that stands still until a test moves it."""

from datetime import timedelta

from django.apps import apps
from django.utils import timezone

_REAL = timezone.now


class Clock:
    """It starts tomorrow morning: after any row made so far, and far from midnight."""

    def __init__(self, monkeypatch):
        self.now = _REAL().replace(hour=6, minute=0, second=0, microsecond=0) + timedelta(days=1)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        # A field keeps the function that it was given as its default.
        for model in apps.get_models():
            for field in model._meta.fields:
                if field.default is _REAL:
                    monkeypatch.setitem(vars(field), "_get_default", timezone.now)

    def wait(self, seconds=0, days=0):
        """Time passes, and nothing notices."""
        self.now += timedelta(seconds=seconds, days=days)
