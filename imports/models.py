from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Origin
from games.rules.deals import Deck, read_deck
from games.rules.moves import read_moves
from games.rules.replay import Win
from players.models import Player
from sectors.models import Post

MAX_ENTRIES = 2000
MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_COLLECTIONS = 10
NAME_LENGTH = 100
KEPT_FOR = timedelta(days=7)


class Collection(models.Model):
    """The files of one upload. Its lines and posts outlast it."""

    class Status(models.TextChoices):
        CHECKING = "checking", _("being checked")
        READY = "ready", _("waiting for you")
        SAVING = "saving", _("being saved")
        DONE = "done", _("done")

    player = models.ForeignKey(Player, models.CASCADE, related_name="collections", db_index=False)
    # Of the files' names and contents, by which the same upload is known again.
    digest = models.CharField(max_length=64)
    first_file = models.CharField(max_length=NAME_LENGTH)
    file_count = models.IntegerField()
    entry_count = models.IntegerField()
    # The job words in this why a chosen win wasn't posted.
    language = models.CharField(max_length=15)
    status = models.CharField(max_length=8, choices=Status, default=Status.CHECKING)
    created_at = models.DateTimeField(default=timezone.now)
    # When the job should next work on it, while it has work. The throttle puts it in the future.
    due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "digest"], name="uploaded_once"),)
        indexes = (
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="collection_due"
            ),
        )

    def __str__(self) -> str:
        return f"collection {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("import_collection", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"import:{self.pk}"

    @property
    def is_busy(self) -> bool:
        return self.status in (self.Status.CHECKING, self.Status.SAVING)

    @property
    def is_throttled(self) -> bool:
        return self.due_at is not None and self.due_at > timezone.now()

    @property
    def expires_at(self) -> datetime:
        return self.created_at + KEPT_FOR


class Entry(models.Model):
    """One solution of a collection."""

    class State(models.TextChoices):
        UNCHECKED = "unchecked"
        FAILED = "failed"
        CHECKED = "checked"
        # It has been kept as a line, if there was room, and is to be posted.
        TO_POST = "to_post"
        DONE = "done"

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="entries", db_index=False
    )
    number = models.IntegerField()
    file_name = models.CharField(max_length=NAME_LENGTH)
    line = models.IntegerField()
    # As it was written. It is dropped once it has been checked.
    text = models.TextField(blank=True)
    state = models.CharField(max_length=9, choices=State, default=State.UNCHECKED)
    # Why it failed, or wasn't posted though it was chosen.
    reason = models.TextField(blank=True)
    # The code and values behind a failure's reason: see `imports.faults`.
    fault = models.JSONField(null=True)

    # Until it is checked, the deal that its file suggests, if it names none itself.
    deal = models.BigIntegerField(null=True)
    layout = models.CharField(max_length=104, blank=True)
    columns = models.SmallIntegerField(default=0)
    cells = models.SmallIntegerField(default=0)
    moves = models.SmallIntegerField(default=0)
    solution = models.TextField(blank=True)
    # Worse than pasted if the player already has these moves as an assisted or copied line.
    origin = models.SmallIntegerField(choices=Origin, default=Origin.PASTED)

    is_chosen = models.BooleanField(default=False)
    is_kept = models.BooleanField(default=False)
    post = models.ForeignKey(Post, models.SET_NULL, null=True, related_name="+", db_index=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = (
            models.UniqueConstraint(fields=["collection", "number"], name="entry_numbered_once"),
        )
        indexes = (models.Index(fields=["collection", "state", "number"], name="entry_by_state"),)

    def __str__(self) -> str:
        return f"entry {self.number} of collection {self.collection_id}"

    @property
    def deck(self) -> Deck:
        return read_deck(self.layout)

    @property
    def win(self) -> Win:
        return Win(self.cells, self.moves, read_moves(self.solution))
