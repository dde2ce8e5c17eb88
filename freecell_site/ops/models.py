from django.db import models


class Heartbeat(models.Model):
    """One row: when a message from beat last came through the queue to a worker."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"
