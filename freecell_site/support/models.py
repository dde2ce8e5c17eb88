from django.db import models


class Allowance(models.Model):
    """How much of one throttled action one player or address has used. See `throttle`."""

    key = models.CharField(max_length=100, primary_key=True)
    full_at = models.BigIntegerField(help_text="When it is whole again, in Unix microseconds.")

    def __str__(self) -> str:
        return self.key
