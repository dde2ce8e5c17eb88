from django.db import models
from django.utils import timezone

from players.models.player import Player


class Mailbox(models.Model):
    """An address that its player has verified. It counts only while it is still their address."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    address = models.EmailField()
    # Where they verified it, for the links in its mail on a site with no FREECELL_PUBLIC_URL.
    site_url = models.CharField(max_length=300)
    # The values of `players.notifications.MailTopic` that they want by e-mail too.
    topics = models.JSONField(default=list)
    last_digest_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"mailbox of player {self.pk}"


class OutgoingMail(models.Model):
    """A message that is owed. It is written only as it is sent, so no link is ever stored."""

    class Kind(models.TextChoices):
        VERIFY = "verify"
        RESET = "reset"
        DIGEST = "digest"

    kind = models.CharField(max_length=6, choices=Kind)
    # None for a reset, which is asked for by address.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    address = models.EmailField()
    site_url = models.CharField(max_length=300)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tried_at = models.DateTimeField(default=timezone.now)
    attempts = models.SmallIntegerField(default=0)
    # At its last attempt, the mail server couldn't be reached or logged in to.
    server_was_down = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(kind="digest"), name="one_digest_owed"
            ),
        )

    def __str__(self) -> str:
        return f"{self.kind} mail {self.pk}"
