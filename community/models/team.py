from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from events.models import Event
from players.models import Player

NAME_LENGTH = 60
DESCRIPTION_LENGTH = 500
MOST_MEMBERS = 5000
MOST_TEAMS = 20


class Team(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    # The name as it is searched for and compared: see `services.teams.folded`.
    folded_name = models.TextField()
    # A moderator has named it.
    has_fixed_name = models.BooleanField(default=False)
    description = models.CharField(max_length=DESCRIPTION_LENGTH, blank=True)
    by_request = models.BooleanField(default=False)
    # Whoever has it joins with no request.
    invitation_key = models.CharField(max_length=22)
    member_count = models.IntegerField(default=0)
    is_simulated = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    # Rises with each change of its members.
    version = models.IntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["folded_name"], condition=Q(closed_at=None), name="team_name"
            ),
        )
        indexes = (
            models.Index(
                fields=["-member_count", "id"], condition=Q(closed_at=None), name="team_list"
            ),
        )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.pk])

    @property
    def circle_key(self) -> str:
        return f"team-{self.pk}"


class Role(models.IntegerChoices):
    REMOVED = 0, _("removed")
    REQUESTED = 1, _("asked to join")
    MEMBER = 2, _("member")
    LEADER = 3, pgettext_lazy("of a team", "leader")
    OWNER = 4, _("owner")


class Membership(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.SmallIntegerField(choices=Role)
    # A leader removed or declined them, so even an open team takes them back only by request.
    was_removed = models.BooleanField(default=False)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["team", "player"], name="member_once"),
            models.UniqueConstraint(fields=["team"], condition=Q(role=4), name="one_owner"),
        )
        indexes = (models.Index(fields=["team", "-role", "id"], name="team_members"),)

    def __str__(self) -> str:
        return f"player {self.player_id} in team {self.team_id}"

    @property
    def leads(self) -> bool:
        return self.role >= Role.LEADER


class League(models.Model):
    """A series of a team's events, with one table."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="leagues")
    name = models.CharField(max_length=NAME_LENGTH)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.team_id, self.pk])


class TeamEvent(models.Model):
    """An event for a team's members only."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="of_team")
    team = models.ForeignKey(Team, models.CASCADE, related_name="events")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="events")

    def __str__(self) -> str:
        return f"event {self.pk} of team {self.team_id}"
