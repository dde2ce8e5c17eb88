from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.rules.cards import Card
from games.rules.moves import Move, read_move, read_moves
from games.rules.position import Position
from games.rules.turns import position_after
from study.models.dealt import DealtLine
from study.models.review import Review
from study.models.student import Student
from study.rules import choices


class Answer(NamedTuple):
    """A move that can't be taken straight back, with a whole win that begins with it, or none."""

    move: Move
    win: tuple[Move, ...]
    never_home: Card | None


class Puzzle(DealtLine):
    """The position after its turns. One from a review is its owner's alone, and isn't rated."""

    review = models.OneToOneField(Review, models.CASCADE, null=True, related_name="puzzle")
    # For each `Answer`: the move and the win as text, and the card.
    judged = models.JSONField()
    theme = models.CharField(max_length=8)
    rating = models.IntegerField(null=True)
    rated_tries = models.IntegerField(default=0)
    # When it is or was the puzzle of the day.
    day = models.DateField(null=True, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["deal"], condition=Q(review=None), name="puzzle_deal"),
        )
        indexes = (models.Index(fields=["rating"], name="puzzle_rating"),)

    def __str__(self) -> str:
        return f"puzzle {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.pk])

    @cached_property
    def position(self) -> Position:
        return position_after(self.start_position, self.turns)

    @property
    def answers(self) -> list[Answer]:
        return [Answer(read_move(move), read_moves(win), card) for move, win, card in self.judged]

    @property
    def best_win(self) -> tuple[Move, ...]:
        return min((answer.win for answer in self.answers if answer.win), key=len)


class PuzzleTry(models.Model):
    """Someone's first try, which is the only one that is kept."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="tries", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="tries")
    move = models.CharField(max_length=4, blank=True)  # Blank if they asked for the answer.
    is_solved = models.BooleanField()
    # Their rating afterwards, and its change. Both are null if the puzzle isn't rated.
    rating = models.IntegerField(null=True)
    change = models.IntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["student", "puzzle"], name="try_once"),)

    def __str__(self) -> str:
        return f"try at puzzle {self.puzzle_id}"

    def was(self, position: Position, move: Move) -> bool:
        """Whether it was that move from the puzzle's position, to whichever cell or column."""
        return bool(self.move) and choices.is_same(position, move, read_move(self.move))
