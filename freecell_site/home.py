"""The home page. It opens on cards: a visitor's unfinished games, or else a new deal."""

import zlib
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common import caching, pages
from common.caching import render_cached
from common.live.parts import Part, render_live
from daily.models import Daily, today
from daily.modes import DailyDeal
from daily.selectors import best_daily_win
from games import modes
from games.models import Play
from games.practice import Practice
from games.services import plays
from games.views import practice
from players.identity import Owner, known_owner, viewer_of
from players.models import Notification, Player
from players.ranks import Rank
from players.topics import CHAMPIONSHIP
from ratings.championship.selectors import rating_list
from sectors import selectors
from sectors.models import Take
from sectors.selectors import prospects, suggestions

ROWS = 8
MOST_UNFINISHED = 50
MOST_PICTURED = 3
MOST_UNREAD = 5
# Leaders and teasers may be this old. A new take shows at once, since it changes the key.
FRESH_SECONDS = 1
_TAKE_IDS = Take.objects.order_by("-pk").values_list("pk", flat=True)
_LEADERS = rating_list().values_list("pk", "rating")


class Unfinished(NamedTuple):
    play: Play
    url: str

    @property
    def shows_cards(self) -> bool:
        """Not of a secret deal with no move yet: a frame's cards are hidden until it starts."""
        return bool(self.play.deal or self.play.revision)


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    latest = _TAKE_IDS.first()
    # A page that has heard of a change must not be given the leaders from before it.
    leaders = list(_LEADERS[:ROWS]) if pages.wants_partial(request) else []
    changes = latest, zlib.crc32(repr(leaders).encode())
    news = render_cached("home/_news.html", *changes, context=_news, seconds=FRESH_SECONDS)

    def context() -> dict[str, Any]:
        if pages.wants_partial(request):
            return {"news": news}
        return _opening(request) | {
            "news": news,
            "notices": render_cached("moderation/_home.html", seconds=FRESH_SECONDS),
            "suggestions": _suggestions(viewer, latest),
            "more": render_cached("home/_more.html", seconds=FRESH_SECONDS),
        }

    version = zlib.crc32(news.encode())
    return render_live(request, "home/home.html", Part([CHAMPIONSHIP]), version, context)


def _opening(request: HttpRequest) -> dict[str, Any]:
    """A board to play on for a guest with nothing to continue. Others get their own news."""
    owner = known_owner(request)
    unfinished = _unfinished(owner) if owner else []
    if owner is None or not (owner.player or unfinished):
        return practice.random_deal_context(request)
    unread = _unread(owner.player)
    pictured = unfinished[:MOST_PICTURED]
    return {
        "pictured": pictured,
        "listed": unfinished[MOST_PICTURED:],
        "fresh": None
        if any(each.shows_cards for each in pictured)
        else practice.random_deal(request),
        "unread": unread,
        "more_unread": owner.player.unread - len(unread) if owner.player else 0,
        "daily_win": best_daily_win(today(), owner),
        "daily_ends": Daily(day=today()).ends_at,
        "daily_is_begun": any(each.play.kind == DailyDeal.kind for each in unfinished),
    }


def _unfinished(owner: Owner) -> list[Unfinished]:
    """The most recently played first."""
    counted = [mode.kind for mode in modes.registry if mode.counts_unplayed]
    games = plays.owned_by(owner).filter(
        Q(revision__gt=0) | Q(kind__in=counted), status=Play.Status.OPEN
    )
    if owner.player and not owner.player.may_compete:
        games = games.filter(kind=Practice.kind)
    latest = games.defer("timings").order_by("-updated_at")[:MOST_UNFINISHED]
    return [Unfinished(play, url) for play in latest if (url := play.mode.resume_url(play))]


def _suggestions(viewer: Player | None, latest: int | None) -> SafeString:
    """The list that players of one rank share, unless it offers this one their own record."""
    template = "sectors/_suggestions.html"
    if viewer and not viewer.may_compete:
        return render_to_string(template, {"user": viewer})
    best_rank, is_gold = viewer.best_rank if viewer else Rank.BEGINNER, prospects.is_gold(viewer)

    def listed(not_held_by: int | None) -> tuple[set[int | None], SafeString]:
        key = caching.key(template, best_rank, is_gold, not_held_by, latest)
        entry: tuple[set[int | None], SafeString] | None = cache.get(key)
        if entry is None:
            found = suggestions.for_rank(best_rank, is_gold, not_held_by=not_held_by)
            holders = {each.holder_id for each in found}
            entry = holders, render_to_string(template, {"suggestions": found})
            cache.set(key, entry, FRESH_SECONDS)
        return entry

    holders, html = listed(None)
    return listed(viewer.pk)[1] if viewer and viewer.pk in holders else html


def _unread(viewer: Player | None) -> list[Notification]:
    if not (viewer and viewer.unread):
        return []
    newest = viewer.notifications.select_related("actor").order_by("-pk")
    return list(newest[: min(viewer.unread, MOST_UNREAD)])


def _news() -> dict[str, Any]:
    leaders = rating_list().only("rating", *Player.LINK_FIELDS)
    return {"takes": selectors.takes()[:ROWS], "leaders": leaders[:ROWS]}
