from django.db import models

from sectors.models.territory import Game


class Proof(models.Model):
    """The solver's work on one game so far."""

    class State(models.TextChoices):
        OPEN = "open", "not proved yet"
        PROVED = "proved"
        WITHDRAWN = "withdrawn", "withdrawn, since a post beat it"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    # Searches begun and finished. Each finished one gives the next a larger budget.
    effort = models.SmallIntegerField(default=0)
    starts = models.SmallIntegerField(default=0)
    # When a worker took or last renewed its lease on the game.
    started_at = models.DateTimeField(null=True)
    memory_mb = models.IntegerField(default=0)
    cells_at_least = models.SmallIntegerField(default=1)
    moves_at_least = models.SmallIntegerField(default=52)
    # The best win that a search found without proving it.
    best_cells = models.SmallIntegerField(null=True)
    best_moves = models.SmallIntegerField(null=True)
    solution = models.TextField(blank=True)

    class Meta:
        indexes = (models.Index(fields=["state", "effort"], name="proof_queue"),)

    def __str__(self) -> str:
        return f"proof of game {self.pk}"

    @property
    def best_found(self) -> tuple[int, int] | None:
        return (self.best_cells, self.best_moves) if self.best_cells and self.best_moves else None
