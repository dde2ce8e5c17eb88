"""Practice: any deal in any variant, for no streak or ranking."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games import modes
from games.board.replay import asked_level, practice_url
from games.models import HelpRequest, Play
from games.modes import Mode
from players.models import Player


class Practice(Mode):
    kind = "practice"
    label = _("Practice")
    unnumbered_title = _("Unnumbered deal")
    allows_hints = True
    keeps_lines = True

    def is_public(self, play: Play) -> bool:
        return self.may_practise(play)

    def may_practise(self, play: Play) -> bool:
        """A pasted layout may be a copy of a deal that is being played for."""
        return play.deal is not None or not modes.is_contested(play)

    def opens_lines(self, game: Play) -> bool:
        return self.may_practise(game)

    def resume_url(self, play: Play) -> str:
        return practice_url(play.variant, deal=play.deal, layout=play.layout)

    def result_html(self, request: HttpRequest, play: Play) -> str:
        context = {
            "play": play,
            "again_url": self.resume_url(play),
            "new_deal_url": practice_url(play.variant, level=asked_level(request)),
            "share_url": self.resume_url(play) if self.may_practise(play) else reverse("home"),
        }
        return render_to_string("games/_practice_result.html", context, request)

    def export(self, player: Player) -> dict[str, Any]:
        questions = HelpRequest.objects.filter(play__player=player).order_by("pk")
        return {"hints": questions.values("play", "question", "asked_at", "verdict")}

    def least_ms_per_move(self) -> int:
        """Nothing is at stake, and the solver may have helped."""
        return 0
