from contextlib import AbstractContextManager
from typing import Any, cast

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import locks
from games.models import Play
from games.modes import Mode
from games.rules.deals import Deck
from players.models import Player
from sectors import selectors
from sectors.models import Game, Post, Sector, Submission
from sectors.models.territory import MOVES_ARE_PUBLIC
from sectors.rules import numbering
from sectors.selectors import admission, offers, outcomes, prospects, solver_help
from sectors.services import ledger, submissions

POSTS_BETWEEN_PAUSES = 10


class Championship(Mode):
    kind = "championship"
    label = gettext_lazy("Championship")
    outlives_account = True
    keeps_lines = True
    cell_counts = range(1, numbering.MOST_CELLS + 1)

    def is_public(self, play: Play) -> bool:
        post = self.result_of(play)
        return post is None or post.moves_are_public

    def contests(self, deck: Deck, deal: int | None, columns: int) -> bool:
        """A sector that isn't open counts too: its wins can be posted once it is."""
        return selectors.can_still_be_taken(selectors.deal_equal_to(deck, deal, columns), columns)

    def help_refusal(self, play: Play, *, review: bool) -> str:
        deal = selectors.deal_equal_to(play.deck, play.deal, play.columns)
        reason = solver_help.refusal(deal, play.cells, review=review) if deal else ""
        if reason and not play.deal:
            same = _("This layout is the same as deal {deal}.").format(deal=deal)
            return f"{same} {reason}"
        return reason

    def record_to_beat(self, play: Play) -> tuple[int, int] | None:
        if not (play.deal and selectors.deal_equal_to(play.deck, play.deal, play.columns)):
            return None
        held = Game.objects.filter(pk=play.deal, record__isnull=False).exclude(MOVES_ARE_PUBLIC)
        return cast("tuple[int, int] | None", held.values_list("cells", "moves").first())

    def opens_lines(self, game: Play) -> bool:
        sector = Sector.objects.filter(pk=numbering.sector_of(game.deal or 0))
        return bool(game.deal) and game.columns == numbering.COLUMNS and sector.exists()

    def resume_url(self, play: Play) -> str:
        return reverse("game_play", args=[play.deal], query={"cells": play.cells})

    def accepts_pasted(self, play: Play) -> bool:
        sector = Sector.objects.filter(pk=numbering.sector_of(play.deal or 0))
        return not sector.filter(accepts_pasted=False).exists()

    def win_lock(self) -> AbstractContextManager[None]:
        return ledger.championship_lock()

    def on_win(self, play: Play) -> None:
        if play.player:
            submissions.submit(play, play.player)

    def result_html(self, request: HttpRequest, play: Play) -> str:
        """A new one is put into a page that is already open, whose heading it then refreshes."""
        submission = Submission.objects.select_related("post__player").filter(play=play).first()
        found = Game.objects.select_related("sector").filter(pk=play.deal or 0).first()
        game, sector = (found, found.sector) if found else (Game.unopened(play.deal or 0), None)
        prospect = prospects.of(play.player, game, sector)
        context: dict[str, Any] = {
            "play": play,
            "submission": submission,
            "refusal": submission and admission.reworded(submission.refusal),
            "share_url": game.get_absolute_url(),
            "is_new": request.method == "POST",
            "prospect": prospect,
            "here": reverse(
                "game_play", args=[play.deal], query={"cells": play.cells, "after": play.pk - 1}
            ),
        }
        if submission and (post := submission.post):
            context |= {
                "post": post,
                "outcome": outcomes.of(post),
                "standing": outcomes.standing_after(post),
                "fell_short": prospect.may_take and not prospect.is_holder,
                "share_url": post.get_absolute_url(),
            }
        elif play.is_won:
            [context["offer"]] = offers.for_wins(play.player, [play])
        return render_to_string("sectors/_result.html", context, request)

    def adopt_guest(self, request: HttpRequest, player: Player, guest: str, is_new: bool) -> None:
        """Post what they won as a guest, in the order in which they won it."""
        super().adopt_guest(request, player, guest, is_new)
        won = player.plays.filter(kind=self.kind, guest=guest, status=Play.Status.WON)
        for number, play in enumerate(won.filter(submission=None).order_by("ended_at"), 1):
            if number % POSTS_BETWEEN_PAUSES == 0:
                locks.pause_for_other_writers()
            with ledger.championship_lock():
                # Another tab may be logging in too.
                submission = Submission.objects.filter(play=play).first()
                submission = submission or submissions.submit(play, player)
            if submission.post:
                outcome = outcomes.of(submission.post)
                posted = _("Your win of deal {deal} is posted.").format(deal=play.deal)
                messages.success(request, " ".join([posted, outcome.verdict, *outcome.notes]))
            else:
                refused = _("Your win of deal {deal} isn't posted.").format(deal=play.deal)
                messages.warning(request, f"{refused} {admission.reworded(submission.refusal)}")

    def export(self, player: Player) -> dict[str, Any]:
        fields = ("game", "cells", "cells_used", "moves", "source", "created_at", "voided_at")
        how = ("solution", "timings", "spent_ms", "lines_tried", "sent_late")
        return {
            "posts": player.posts.order_by("pk").values("id", *fields, *how),
            "takes": player.takes.order_by("pk").values("post", "game", "points"),
            "games_held": player.holdings.order_by("pk").values_list("pk", flat=True),
        }

    def erase(self, player: Player) -> None:
        """Their posts stay, but their name leaves the maps and their leads pass on."""
        ledger.holder_deleted(player)

    def result_of(self, play: Play) -> Post | None:
        return Post.objects.select_related("game").filter(submissions=play.pk).first()

    def voidable(self) -> Q:
        """None: the results are the posts, some of which were never on the board."""
        return Q(pk__in=())
