from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from players.models.player import Player


class Follow(models.Model):
    """Known only to the follower."""

    follower = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="followed_by")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["follower", "followed"], name="follow_once"),
            models.CheckConstraint(condition=~Q(follower=F("followed")), name="follow_another"),
        )

    def __str__(self) -> str:
        return f"{self.follower} follows {self.followed}"
