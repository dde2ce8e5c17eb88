from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models import Q, Value
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy, pgettext_lazy

from players.ranks import Office, Rank

NAME_LENGTH = 30
NAME_RULE = gettext_lazy(
    "2 to 30 letters (A–Z), digits, dots, hyphens or underscores, starting with a letter or digit."
)
NAME_TAKEN = gettext_lazy("That name is taken.")
INVALID_NAME = gettext_lazy(
    "Use 2 to 30 letters (A–Z), digits, dots, hyphens or underscores, "
    "starting with a letter or digit."
)


def player_url(name: str) -> str:
    """A list names a hundred players, so the route is reversed only once. Names are URL-safe."""
    before, after = _around_the_name()
    return f"{before}{name}{after}"


@cache
def _around_the_name() -> list[str]:
    return reverse("player", args=["NAME"]).split("NAME")


class PlayerManager(UserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """The player of that name in any letter case, found through the unique index."""
        return self.alias(lowered=Lower("username")).filter(lowered=Value(name.lower()))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractUser):
    """An account. A banned or deleted one is inactive, and stays so that history is whole."""

    username = models.CharField(
        pgettext_lazy("of a player", "name"),
        max_length=NAME_LENGTH,
        unique=True,
        help_text=NAME_RULE,
        validators=[RegexValidator(r"\A[A-Za-z0-9][A-Za-z0-9._-]+\Z", INVALID_NAME)],
        error_messages={"unique": NAME_TAKEN},
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    bio = models.CharField("about you", max_length=280, blank=True)
    preferences = models.JSONField(default=dict, blank=True)
    # Their own choice, if they have made one.
    language = models.CharField(max_length=12, blank=True, default="", db_default="")
    # What their browser last asked for, for writing to them.
    browser_language = models.CharField(max_length=12, default="en-gb", db_default="en-gb")
    time_zone = models.CharField(max_length=64, default="UTC", db_default="UTC")
    is_simulated = models.BooleanField(default=False)
    suspended_until = models.DateTimeField(null=True, blank=True)
    muted_until = models.DateTimeField(null=True, blank=True)
    hides_presence = models.BooleanField(default=False, db_default=False)
    deleted_at = models.DateTimeField(null=True, blank=True)

    gold_granted = models.BooleanField(default=False)
    gold_until = models.DateTimeField(null=True, blank=True)

    # Facts that the standings job stores and a rebuild never takes away.
    gold_earned = models.BooleanField(default=False, editable=False)
    best_rank = models.SmallIntegerField(choices=Rank, default=Rank.BEGINNER, editable=False)

    # Derived from the ledger of posts. `wins_3` counts games won with three cells or fewer.
    points = models.IntegerField(default=0, editable=False)
    rating = models.IntegerField(default=0, editable=False)
    rank = models.SmallIntegerField(choices=Rank, default=Rank.BEGINNER, editable=False)
    position = models.SmallIntegerField(choices=Office, default=Office.NONE, editable=False)
    games_held = models.IntegerField(default=0, editable=False)
    wins_1 = models.IntegerField(default=0, editable=False)
    wins_2 = models.IntegerField(default=0, editable=False)
    wins_3 = models.IntegerField(default=0, editable=False)
    wins_4 = models.IntegerField(default=0, editable=False)
    stale_since = models.DateTimeField(null=True, editable=False)

    # Raising it ends every login that the player has, for good.
    login_epoch = models.IntegerField(default=0, editable=False)
    unread = models.IntegerField(default=0, editable=False)
    page_version = models.BigIntegerField(default=0, editable=False)
    # True for everyone with a seat or a challenge in the club, and for a while after.
    may_have_club_seat = models.BooleanField(default=False, db_default=False, editable=False)

    # All that the `link` and `ranked_link` filters need, for `only()`.
    LINK_FIELDS = ("username", "is_simulated", "rank")
    # All that the `player_table` tag needs.
    TABLE_FIELDS = ("pk", "rating", "games_held", *LINK_FIELDS)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                Lower("username"), name="player_name", violation_error_message=NAME_TAKEN
            ),
        )
        indexes = (
            models.Index(
                fields=["-rating", "id"],
                condition=Q(is_active=True, rating__gt=0),
                name="player_rating_list",
            ),
            models.Index(
                fields=["stale_since"], condition=Q(stale_since__isnull=False), name="player_stale"
            ),
        )

    def save(self, **options: Any) -> None:
        """A plain save leaves the derived figures alone: a job may have changed them since."""
        if not self._state.adding and options.get("update_fields") is None:
            options["update_fields"] = [
                field.name
                for field in self._meta.fields
                if field.editable and not field.primary_key
            ]
        with transaction.atomic():
            name_saved = self._state.adding or "username" in options["update_fields"]
            super().save(**options)
            if name_saved:
                self.name_tails.all().delete()
                NameTail.objects.bulk_create(NameTail.of(self))

    def get_session_auth_hash(self) -> str:
        return self._login_hash(settings.SECRET_KEY)

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self._login_hash, settings.SECRET_KEY_FALLBACKS)

    def _login_hash(self, secret: str | bytes) -> str:
        signed = f"{self.password}:{self.login_epoch}"
        return salted_hmac("players.login", signed, secret, algorithm="sha256").hexdigest()

    def get_absolute_url(self) -> str:
        return player_url(self.username)

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @property
    def is_moderator(self) -> bool:
        return self.is_active and self.is_staff

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_new(self) -> bool:
        age = timezone.now() - self.date_joined
        return age < timedelta(hours=settings.FREECELL_NEW_ACCOUNT_HOURS) and not self.is_staff

    @property
    def may_compete(self) -> bool:
        """Whether their results may enter the championship and the club."""
        return self.is_active and not self.is_suspended

    @property
    def is_gold(self) -> bool:
        if self.gold_granted and (self.gold_until is None or self.gold_until > timezone.now()):
            return True
        mode = settings.FREECELL_GOLD
        return mode == "everyone" or (mode == "earned" and self.gold_earned)

    @property
    def points_held_back(self) -> int:
        return self.points - self.rating


class NameTail(models.Model):
    """Each suffix of each name, in lower case, so that an index can find any part of a name.

    They are bytes because both databases then sort them alike, whatever their collation.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="name_tails")
    is_whole = models.BooleanField()
    tail = models.BinaryField(max_length=NAME_LENGTH)

    class Meta:
        indexes = (models.Index(fields=["is_whole", "tail"], name="name_tail_search"),)

    def __str__(self) -> str:
        return bytes(self.tail).decode()

    @classmethod
    def of(cls, player: Player) -> list["NameTail"]:
        name = player.username.lower().encode()
        return [cls(player=player, is_whole=not at, tail=name[at:]) for at in range(len(name))]
