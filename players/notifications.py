"""The kinds of notification. One is stored as its kind and values, and worded when it is shown.

Each app has its own kinds in its `notifications` module:

    @dataclass(frozen=True)
    class GameLost(Message, kind="game_lost"):
        deal: int

        def sentence(self) -> str:
            return _("{actor} took deal {deal} from you.")

        def link(self) -> Link:
            return Link(reverse("game", args=[self.deal]), _("Win it back"))

A released kind and its fields are stored in people's inboxes: never rename or remove one, and give
a new field a default. Fields hold only what JSON can. Another player is named only as `{actor}`,
so that a renamed or deleted account leaves no old name behind.
"""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players import stored_text

_KINDS: dict[str, type["Message"]] = {}


class MailTopic(TextChoices):
    """What a player can choose to hear of by e-mail too."""

    RECORD = "record", gettext_lazy("Someone takes a deal from me")
    CHALLENGE = "challenge", gettext_lazy("Someone challenges me")
    EVENT = "event", gettext_lazy("An event of mine is about to start, is moved or is cancelled")
    MENTION = "mention", gettext_lazy("Someone mentions me in a comment")


class Link(NamedTuple):
    url: str
    label: str


@dataclass(frozen=True)
class Message(ABC):
    kind: ClassVar[str]
    mail_topic: ClassVar[MailTopic | None] = None

    def __init_subclass__(cls, kind: str = "") -> None:
        """A subclass with no kind is a base for others."""
        if kind:
            if kind in _KINDS:
                raise TypeError(f"There is already a kind of notification named {kind!r}.")
            cls.kind, _KINDS[kind] = kind, cls

    @abstractmethod
    def sentence(self) -> str:
        """Whole, translated sentences, with `{actor}` and the names in `placeholders`."""

    def placeholders(self) -> dict[str, Any]:
        """The fields, unless a kind wants to format some of them first."""
        return asdict(self)

    def link(self) -> Link | None:
        """It may depend only on the fields."""
        return None

    def stored(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class StoredText(Message):
    """A notification from before there were kinds."""

    text: str
    follows_actor: bool
    url: str
    link_text: str

    def sentence(self) -> str:
        return self._wording.sentence

    def placeholders(self) -> dict[str, Any]:
        return self._wording.values

    def link(self) -> Link:
        return Link(self.url, stored_text.link_label(self.link_text) or _("See it"))

    @cached_property
    def _wording(self) -> stored_text.Wording:
        return stored_text.notification(self.text, self.follows_actor)


def load(kind: str, values: dict[str, Any]) -> Message:
    return _KINDS[kind](**values)
