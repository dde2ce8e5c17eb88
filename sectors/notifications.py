"""What the championship tells a player about their games, groups and sectors."""

from dataclasses import dataclass
from typing import Any, Literal

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.formatting import score_words
from players.notifications import Link, MailTopic, Message

Territory = Literal["group", "sector"]


@dataclass(frozen=True)
class GameTaken(Message, kind="game_taken"):
    """`outlook` is the loser's chance of winning the game back, at the time of the take."""

    mail_topic = MailTopic.RECORD
    deal: int
    post_id: int
    cells: int
    moves: int
    outlook: Literal["open", "frozen", "needs_gold", "not_admitted"]

    def sentence(self) -> str:
        if self.outlook == "frozen":
            return _(
                "{actor} took deal {deal} from you with {score}. "
                "That is par, so the deal is frozen."
            )
        if self.outlook == "needs_gold":
            return _(
                "{actor} took deal {deal} from you with {score}. Only a Gold player can beat that."
            )
        return _("{actor} took deal {deal} from you with {score}.")

    def placeholders(self) -> dict[str, Any]:
        return {"deal": self.deal, "score": score_words(self.cells, self.moves)}

    def link(self) -> Link:
        if self.outlook == "frozen":
            return Link(reverse("post", args=[self.post_id]), _("Watch how"))
        if self.outlook == "open":
            return Link(reverse("game_play", args=[self.deal]), _("Win it back"))
        return Link(reverse("game", args=[self.deal]), _("See the deal"))


@dataclass(frozen=True)
class RecordProved(Message, kind="record_proved"):
    deal: int

    def sentence(self) -> str:
        return _("Your record on deal {deal} is proved perfect. Nobody can take it again.")

    def link(self) -> Link:
        return Link(reverse("game", args=[self.deal]), _("See the deal"))


@dataclass(frozen=True)
class OfficeLost(Message, kind="office_lost"):
    """`was_taken` if a rival's take did it, rather than a void or a deleted account."""

    territory: Territory
    number: int
    was_lead: bool
    was_taken: bool
    can_win_back: bool

    def sentence(self) -> str:
        if self.was_taken and self.was_lead:
            group = _("{actor} took the lead in group {number} from you.")
            sector = _("{actor} took the lead in sector {number} from you.")
        elif self.was_taken:
            group = _("{actor} took the lieutenant's place in group {number} from you.")
            sector = _("{actor} took the lieutenant's place in sector {number} from you.")
        elif self.was_lead:
            group = _("You are no longer the lead of group {number}.")
            sector = _("You are no longer the lead of sector {number}.")
        else:
            group = _("You are no longer the lieutenant of group {number}.")
            sector = _("You are no longer the lieutenant of sector {number}.")
        return group if self.territory == "group" else sector

    def link(self) -> Link:
        url = reverse(self.territory, args=[self.number])
        if self.can_win_back:
            return Link(url, _("Win it back"))
        return Link(url, _("See the group") if self.territory == "group" else _("See the sector"))


@dataclass(frozen=True)
class SectorOpened(Message, kind="sector_opened_with_wins"):
    sector: int
    deals: int

    def sentence(self) -> str:
        return ngettext(
            "Sector {sector} has opened, and you have won {deals} of its deals. "
            "You can post that win now.",
            "Sector {sector} has opened, and you have won {deals} of its deals. "
            "You can post those wins now.",
            self.deals,
        )

    def link(self) -> Link:
        return Link(reverse("sector_wins", args=[self.sector]), _("See your wins"))
