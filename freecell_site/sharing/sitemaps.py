"""The pages worth a search engine's visit. Each section is bounded, so one file holds them all."""

from typing import Any

from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet
from django.urls import reverse

from freecell_site.learn.views import TOPICS
from players.models.player import player_url
from ratings.championship.selectors import rating_list
from sectors.models import Game, Sector

# With every deal and sector, that is under the protocol's limit of 50,000 addresses.
MOST_PLAYERS = 1000
PAGES = (
    *("home", "championship", "targets", "daily", "streaks", "club", "ratings", "players"),
    *("learn", *(f"learn-{topic}" for topic in TOPICS), "learn-club", "fair-play"),
    *("puzzles", "events", "teams", "seasons", "about", "privacy"),
)


class Pages(Sitemap):
    def items(self) -> tuple[str, ...]:
        return PAGES

    def location(self, route: str) -> str:
        return reverse(route)


class Sectors(Sitemap):
    def items(self) -> QuerySet[Sector]:
        return Sector.objects.order_by("pk").only("pk")


class HeldDeals(Sitemap):
    def items(self) -> QuerySet[Game, Any]:
        return Game.objects.filter(holder__isnull=False).order_by("pk").values_list("pk", flat=True)

    def location(self, deal: int) -> str:
        return reverse("game", args=[deal])


class Leaders(Sitemap):
    def items(self) -> list[str]:
        return list(rating_list().values_list("username", flat=True)[:MOST_PLAYERS])

    def location(self, name: str) -> str:
        return player_url(name)


SECTIONS = {"pages": Pages, "sectors": Sectors, "deals": HeldDeals, "players": Leaders}
