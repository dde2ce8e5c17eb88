from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Play
from players.models import Player
from sectors.models import Post
from tournaments.models import Frame

# The field of a case that points to each kind of result.
_RESULT_FIELDS: dict[type[models.Model], str] = {Post: "post", Frame: "frame", Play: "play"}


class Case(models.Model):
    """Something for a moderator to look at: a player's report, or an automatic flag."""

    class Complaint(models.TextChoices):
        OUTSIDE_HELP = "outside_help", _("A solver, or someone else’s moves")
        COLLUSION = "collusion", _("Several accounts, or arranged results")
        OFFENSIVE = "offensive", _("Offensive words, or spam")
        OTHER = "other", _("Something else")

    class Flag(models.TextChoices):
        PASTED_PAR = "pasted_par", "Pasted at or near par"
        SUDDEN_PAR = "sudden_par", "Par at the first attempt"
        PACE = "pace", "Inhuman pace"
        LATE = "late", "Sent late"
        COPIED = "copied", "Same moves as a private post"
        TRADING = "trading", "A game traded back and forth"
        ONE_SIDED = "one_sided", "One-sided club pairing"

    class State(models.TextChoices):
        OPEN = "open"
        UPHELD = "upheld"
        DISMISSED = "dismissed"
        # Upheld, until the results that it is about were restored.
        REVERSED = "reversed"

    kind = models.CharField(max_length=12, choices=Complaint.choices + Flag.choices)
    is_report = models.BooleanField()
    reporter = models.ForeignKey(Player, models.PROTECT, null=True, related_name="reports_made")
    player = models.ForeignKey(Player, models.PROTECT, related_name="cases")
    # The second account, in a flag about two.
    other = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    post = models.ForeignKey(Post, models.PROTECT, null=True, related_name="cases")
    frame = models.ForeignKey(Frame, models.PROTECT, null=True, related_name="cases")
    # A game that is a result in itself. Unlike a post or a frame, it goes when its account does.
    play = models.ForeignKey(Play, models.SET_NULL, null=True, related_name="cases")
    # What `post` has the same moves as.
    original = models.ForeignKey(Post, models.PROTECT, null=True, related_name="+", db_index=False)
    # A comment, team or event that was reported, as `comment 12`, and what it said at the time.
    subject = models.CharField(max_length=40, blank=True, default="", db_default="")
    quoted = models.TextField(blank=True, default="", db_default="")
    # The reporter's words, or a flag's evidence.
    details = models.TextField(blank=True)
    # Says what a flag is about, so that it is raised once.
    key = models.CharField(max_length=80, blank=True)
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = (models.Index(fields=["state", "is_report", "id"], name="case_queue"),)
        constraints = (
            models.UniqueConstraint(fields=["key"], condition=~Q(key=""), name="flag_raised_once"),
        )

    def __str__(self) -> str:
        return f"{'report' if self.is_report else 'flag'} {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def result(self) -> Post | Frame | Play | None:
        return self.post or self.frame or self.play

    @staticmethod
    def fields_for(result: models.Model | None) -> dict[str, models.Model | None]:
        """The values of a case about that result, or about none."""
        about = {_RESULT_FIELDS[type(result)]: result} if result else {}
        return dict.fromkeys(_RESULT_FIELDS.values()) | about
