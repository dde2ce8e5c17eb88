from django.conf import settings
from django.db import models
from django.utils import timezone

from players import notifications
from players.models.player import Player


class Notification(models.Model):
    """A `notifications.Message` as it is stored: its kind and its values."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications", db_index=False)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=40, blank=True, default="")
    values = models.JSONField(default=dict, blank=True)
    # The message's link, until `services.withdraw_link` empties it.
    url = models.CharField(max_length=200, blank=True)
    # Only a row with no kind has these. It was stored in English, to follow its actor's name.
    text = models.TextField(blank=True)
    link_text = models.CharField(max_length=60, blank=True)
    # It is of a kind that can be mailed, and no digest has yet taken it or passed it over.
    awaits_mail = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (
            models.Index(fields=["player", "-id"], name="notification_inbox"),
            models.Index(
                fields=["player"], condition=models.Q(awaits_mail=True), name="notification_mail"
            ),
        )

    def __str__(self) -> str:
        return self.worded(str(self.actor))

    def worded(self, actor: str) -> str:
        message = self.message
        return message.sentence().format(actor=actor, **message.placeholders())

    @classmethod
    def of(
        cls, player_id: int, message: notifications.Message, actor_id: int | None = None
    ) -> "Notification":
        link = message.link()
        return cls(
            player_id=player_id,
            actor_id=actor_id,
            kind=message.kind,
            values=message.stored(),
            url=link.url if link else "",
            awaits_mail=bool(message.mail_topic and settings.EMAIL_HOST),
        )

    @property
    def message(self) -> notifications.Message:
        if self.kind:
            return notifications.load(self.kind, self.values)
        return notifications.StoredText(self.text, bool(self.actor_id), self.url, self.link_text)
