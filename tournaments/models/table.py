"""A Sit&Go table and who sits at it."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from players.models import Player
from tournaments.rules import bracket


class Status(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Closure(models.TextChoices):
    """Why a table closed without starting. All but the first two are the ends of a challenge."""

    UNFILLED = "unfilled"
    DESERTED = "deserted"
    DECLINED = "declined"
    REMATCH_DECLINED = "rematch_declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    HOST_AWAY = "host_away"
    HOST_SUSPENDED = "host_suspended"
    HOST_BANNED = "host_banned"
    HOST_DELETED = "host_deleted"
    INVITEE_SUSPENDED = "invitee_suspended"
    INVITEE_BANNED = "invitee_banned"
    INVITEE_DELETED = "invitee_deleted"


class Departure(models.TextChoices):
    """Why a player gave up their seat."""

    LEFT = "left"
    SUSPENDED = "suspended"
    BANNED = "banned"
    DELETED = "deleted"


class Pace(models.TextChoices):
    GENTLE = "gentle", pgettext_lazy("a computer's pace", "Gentle")
    STEADY = "steady", pgettext_lazy("a computer's pace", "Steady")
    SWIFT = "swift", pgettext_lazy("a computer's pace", "Swift")


class Table(models.Model):
    """Anyone may sit at a table, unless it has a `key` to be shown or is kept for one `invited`."""

    size = models.SmallIntegerField(choices=[(size, size) for size in bracket.SIZES])
    best_of = models.SmallIntegerField(choices=[(length, length) for length in bracket.LENGTHS])
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    closure = models.CharField(
        max_length=20, choices=Closure, blank=True, help_text="An old table may have none."
    )
    is_practice = models.BooleanField(default=False)
    host = models.ForeignKey(Player, models.PROTECT, related_name="+")
    invited = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    key = models.CharField(max_length=24, blank=True)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    winner = models.ForeignKey("Seat", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    version = models.IntegerField(default=0, help_text="Raised when its page must be drawn again.")

    class Meta:
        indexes = (models.Index(fields=["status", "-id"], name="club_table_status"),)

    def __str__(self) -> str:
        return f"Table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("club-table", args=[self.pk])

    @property
    def kind(self) -> str:
        if self.size == 2:
            return _("Practice duel") if self.is_practice else _("Duel")
        name = _("Practice knockout of {size}") if self.is_practice else _("Knockout of {size}")
        return name.format(size=self.size)

    @property
    def length(self) -> str:
        if self.best_of == 1:
            return _("one frame")
        # Translators: The length of a match: whoever wins most of 3 or 5 frames.
        return _("best of {count}").format(count=self.best_of)


class Seat(models.Model):
    """A player's, or with a `pace`, a computer's. It is `held` until they are out or it's over."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.SmallIntegerField()
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="club_seats"
    )
    pace = models.CharField(max_length=10, choices=Pace, blank=True)
    held = models.BooleanField(default=True)
    departure = models.CharField(max_length=10, choices=Departure, blank=True)
    idle_at = models.DateTimeField(null=True, blank=True, help_text="Only before the start.")

    class Meta:
        ordering = ("table_id", "number")
        indexes = (
            models.Index(fields=["idle_at"], condition=Q(idle_at__isnull=False), name="seat_idle"),
        )
        constraints = (
            models.UniqueConstraint(fields=["table", "number"], name="seat_taken_once"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(held=True), name="one_table_at_a_time"
            ),
        )

    def __str__(self) -> str:
        if self.player:
            return self.player.username
        names: dict[str, str] = {
            Pace.GENTLE: _("Gentle bot {number}"),
            Pace.STEADY: _("Steady bot {number}"),
            Pace.SWIFT: _("Swift bot {number}"),
        }
        return names[self.pace].format(number=self.number)

    @property
    def is_computer(self) -> bool:
        return self.player_id is None
