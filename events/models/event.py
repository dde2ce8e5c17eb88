from datetime import UTC, datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.rules.deals import CLASSIC, Deck, Variant, read_deck
from games.rules.equivalence import FINGERPRINT_LENGTH
from players.models import Player

NAME_LENGTH = 60
MINUTES = range(10, 7 * 24 * 60 + 1)
DEAL_COUNTS = range(1, 49)
FURTHEST_AHEAD = timedelta(days=90)
# The kinds of its games: one game a deal, or any number of attempts with a tree of lines.
GAME_KIND, ATTEMPT_KIND = KINDS = ("event", "economy")
# The names with which the site's own events start out, so that they have translations.
SITE_EVENT_NAMES = (gettext_noop("Daily race"), gettext_noop("Weekend economy"))


class Scoring(models.TextChoices):
    RACE = "race", pgettext_lazy("scoring", "Race")
    ECONOMY = "economy", pgettext_lazy("scoring", "Economy")


class Visibility(models.TextChoices):
    PUBLIC = "public"
    LINK = "link"
    # See `events.audiences`.
    MEMBERS = "members"


class Status(models.TextChoices):
    UPCOMING = "upcoming", _("coming up")
    RUNNING = "running", _("running")
    FINISHED = "finished", _("finished")
    CANCELLED = "cancelled", _("cancelled")


class Terms(models.Model):
    """What an event shares with the schedule that made it."""

    name = models.CharField(max_length=NAME_LENGTH)
    deal_count = models.SmallIntegerField()
    columns = models.SmallIntegerField(default=CLASSIC.columns)
    cells = models.SmallIntegerField(default=CLASSIC.cells)
    scoring = models.CharField(max_length=7, choices=Scoring)
    one_try = models.BooleanField(default=False)
    blind = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def variant(self) -> Variant:
        return Variant(self.columns, self.cells)

    @property
    def is_race(self) -> bool:
        return self.scoring == Scoring.RACE


class Schedule(Terms):
    """One of the site's own events, which comes every day or every week."""

    weekday = models.SmallIntegerField(choices=WEEKDAYS.items(), null=True, blank=True)
    time = models.TimeField()  # In UTC.
    minutes = models.IntegerField()

    def __str__(self) -> str:
        return self.name

    def next_start(self, after: datetime) -> datetime:
        start = datetime.combine(after.astimezone(UTC).date(), self.time, UTC)
        while start <= after or self.weekday not in (None, start.weekday()):
            start += timedelta(days=1)
        return start


class Event(Terms):
    # None for one of the site's own.
    host = models.ForeignKey(Player, models.PROTECT, null=True, related_name="hosted_events")
    schedule = models.ForeignKey(Schedule, models.SET_NULL, null=True, related_name="events")
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.PUBLIC)
    # The secret in the address of an event by link.
    key = models.CharField(max_length=22, blank=True)
    # A moderator has named it.
    has_fixed_name = models.BooleanField(default=False)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    created_at = models.DateTimeField(default=timezone.now)
    cancelled_at = models.DateTimeField(null=True)
    # When its games were closed and its trophies given, a little after its end.
    closed_at = models.DateTimeField(null=True)
    # Rises with each change that its page shows to everyone.
    version = models.IntegerField(default=0)

    class Meta:
        indexes = (
            models.Index(fields=["visibility", "ends_at"], name="event_calendar"),
            models.Index(fields=["ends_at"], condition=Q(closed_at=None), name="event_unclosed"),
        )
        constraints = (
            models.UniqueConstraint(fields=["schedule", "starts_at"], name="event_scheduled_once"),
        )

    def __str__(self) -> str:
        is_sites_own = self.host_id is None and self.name in SITE_EVENT_NAMES
        return gettext(self.name) if is_sites_own else self.name

    def get_absolute_url(self) -> str:
        """With its key, if it has one. Show it only to those who may see the event."""
        return reverse("event", args=[self.pk]) + self.query

    @property
    def query(self) -> str:
        return f"?key={self.key}" if self.key else ""

    def status_at(self, moment: datetime) -> Status:
        """It follows from the clock, so an event starts and ends on time with no job running."""
        if self.cancelled_at:
            return Status.CANCELLED
        if moment < self.starts_at:
            return Status.UPCOMING
        return Status.RUNNING if moment < self.ends_at else Status.FINISHED

    @property
    def status(self) -> Status:
        return self.status_at(timezone.now())

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def minutes(self) -> int:
        return (self.ends_at - self.starts_at) // timedelta(minutes=1)

    @property
    def kind(self) -> str:
        """That of its games. Only in an economy event is there any point in a second win."""
        return GAME_KIND if self.is_race or self.one_try else ATTEMPT_KIND


class Deal(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="deals", db_index=False)
    number = models.SmallIntegerField()
    layout = models.CharField(max_length=104)
    fingerprint = models.CharField(max_length=FINGERPRINT_LENGTH, db_index=True)
    # The proof that it can be won. It is never shown, and goes back to the pool with the deal.
    solution = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["event", "number"], name="event_deal"),)

    def __str__(self) -> str:
        return f"deal {self.number} of event {self.event_id}"

    @property
    def deck(self) -> Deck:
        return read_deck(self.layout)
