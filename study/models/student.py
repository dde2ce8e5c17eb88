from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.identity import GUEST_TOKEN_LENGTH, Owner
from study.rules import rating


class Student(models.Model):
    """A player or a guest, as the owner of reviews and of tries at puzzles."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    guest = models.CharField(max_length=GUEST_TOKEN_LENGTH, blank=True)
    rating = models.IntegerField(default=rating.START)
    rated_tries = models.IntegerField(default=0)

    # Puzzles solved in the latest run, which is over unless it has a `run_puzzle` to solve next.
    run = models.IntegerField(default=0)
    best_run = models.IntegerField(default=0)
    run_puzzle = models.ForeignKey("Puzzle", models.SET_NULL, null=True, related_name="+")
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["guest"], condition=Q(player=None), name="student_guest"
            ),
        )

    def __str__(self) -> str:
        return str(self.player or "a guest")

    @property
    def owner(self) -> Owner:
        return Owner(self.player, self.guest)
