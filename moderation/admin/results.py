"""Results: championship posts, club frames, and the won games of every other mode."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from common.pages import whole_number
from games.models import Play
from games.selectors import known_to_others
from games.services import voids
from moderation import selectors
from moderation.admin import evidence
from moderation.admin.base import ReadOnlyAdmin, admin_url, ids_named
from moderation.rulings import results
from players.identity import player_of
from ratings.models.club import ClubResult
from sectors.models import Post
from sectors.rules import numbering
from tournaments.models import Frame, Phase


@admin.register(Post)
class PostAdmin(ReadOnlyAdmin):
    section = "posts"
    search_label = "A player’s whole name, or a game’s number"
    views = {"all": Q(), "void": Q(voided_at__isnull=False)}  # noqa: RUF012
    rulings = (results.VoidPost, results.RestorePost)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Post]:
        return Post.objects.select_related("player").defer("solution", "timings")

    def search(self, rows: QuerySet[Post], words: str) -> QuerySet[Post]:
        by_player, deal = (
            Q(player__in=ids_named(words)),
            whole_number(words, 1, numbering.LAST_DEAL),
        )
        return rows.filter(by_player | Q(game=deal) if deal else by_player)

    def details(self, request: HttpRequest, row: Post) -> dict[str, Any]:
        about = (
            selectors.cases_visible_to(player_of(request)).filter(post=row).select_related("player")
        )
        return {"games": [evidence.of_post(row)], "cases": about.order_by("-pk")[:10]}


@admin.register(Frame)
class FrameAdmin(ReadOnlyAdmin):
    section = "frames"
    search_label = "A player’s whole name"
    views = {  # noqa: RUF012
        "rated": Q(result__isnull=False),
        "void": Q(result__voided=True),
    }
    rulings = (results.VoidFrame, results.RestoreFrame)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Frame]:
        over = Frame.objects.filter(phase=Phase.OVER)
        return over.select_related("result__winner", "result__loser")

    def search(self, rows: QuerySet[Frame], words: str) -> QuerySet[Frame]:
        ids = ids_named(words)
        return rows.filter(
            result__in=ClubResult.objects.filter(Q(winner__in=ids) | Q(loser__in=ids))
        )

    def details(self, request: HttpRequest, row: Frame) -> dict[str, Any]:
        about = (
            selectors.cases_visible_to(player_of(request))
            .filter(frame=row)
            .select_related("player")
        )
        return {"games": evidence.of_frame(row), "cases": about.order_by("-pk")[:10]}


@admin.register(Play)
class GameAdmin(ReadOnlyAdmin):
    section = "games"
    search_label = "A player’s whole name"
    views = {"all": Q(), "void": Q(voided_at__isnull=False)}  # noqa: RUF012
    rulings = (results.VoidGame, results.RestoreGame)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Play]:
        wins = known_to_others().filter(status=Play.Status.WON, player__isnull=False)
        long_fields = ("solution", "automatic", "undone", "timings")
        return voids.results_among(wins).select_related("player").defer(*long_fields)

    def search(self, rows: QuerySet[Play], words: str) -> QuerySet[Play]:
        return rows.filter(player__in=ids_named(words))

    def row_page(self, request: HttpRequest, pk: int) -> HttpResponse:
        """A game whose result is a post or a frame leads to that."""
        play = get_object_or_404(Play, pk=pk)
        result = play.mode.result_of(play)
        if result and result != play:
            return redirect(admin_url(type(result), result))
        return super().row_page(request, pk)

    def details(self, request: HttpRequest, row: Play) -> dict[str, Any]:
        about = selectors.cases_visible_to(player_of(request)).filter(play=row)
        cases = about.select_related("player").order_by("-pk")[:10]
        return {"games": evidence.of_play(row), "cases": cases}
