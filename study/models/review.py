from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import Origin, Play
from study.models.dealt import DealtLine, dealt_as
from study.models.student import Student
from study.rules.findings import Findings, ReviewedLine


class Review(DealtLine):
    """The solver's account of a line as it stood. Only the person who asked for it sees it."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="reviews", db_index=False)
    # Of the layout, the variant and the turns, so that a line is reviewed once.
    digest = models.CharField(max_length=32)
    # The mode in which it was played.
    kind = models.CharField(max_length=12)
    # The line's. Someone else's is "copied".
    origin = models.SmallIntegerField(choices=Origin)
    played_at = models.DateTimeField()

    findings = models.JSONField(default=dict)
    # Counts the saves of `findings`, and how often a worker has begun since the last one.
    version = models.IntegerField(default=0)
    starts = models.SmallIntegerField(default=0)
    asked_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    # What the progress table needs of a finished review. `themes` has one for each mistake.
    moves_over = models.SmallIntegerField(null=True)
    cells_over = models.SmallIntegerField(null=True)
    themes = models.JSONField(default=list)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["student", "digest"], name="review_once"),)
        indexes = (models.Index(fields=["id"], condition=Q(finished_at=None), name="review_queue"),)

    def __str__(self) -> str:
        return f"review of {self.game}"

    @property
    def topic(self) -> str:
        return f"review:{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.pk])

    @cached_property
    def line(self) -> ReviewedLine:
        return ReviewedLine(self.start_position, self.turns, Findings(**self.findings))

    @property
    def played_as(self) -> Play:
        """Unsaved, for its title and its mode."""
        return Play(kind=self.kind, **dealt_as(self.game))

    @property
    def is_own(self) -> bool:
        return self.origin < Origin.COPIED

    @property
    def has_failed(self) -> bool:
        return self.finished_at is not None and not self.line.findings.is_complete
