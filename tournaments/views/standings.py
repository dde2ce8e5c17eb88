"""The ranked list, the hall of fame, a player's history, and the page that explains them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from freecell_site.support.pages import page_of
from players.models import Player
from ratings import club, club_lists
from tournaments import examples, frames
from tournaments.models import Pace


@require_safe
def ratings(request: HttpRequest) -> HttpResponse:
    page = page_of(request, club_lists.ranked())
    return render(request, "tournaments/ratings.html", {"page": page})


@require_safe
def legends(request: HttpRequest) -> HttpResponse:
    context = {"page": page_of(request, club_lists.legends()), "legend": club.LEGEND}
    return render(request, "tournaments/legends.html", context)


@require_safe
def history(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    changes = player.club_changes.select_related("opponent", "result__frame").order_by("-at", "-pk")
    context = {
        "player": player,
        "page": page_of(request, changes),
        "rivals": club_lists.head_to_head(player.pk)[:25],
    }
    return render(request, "tournaments/history.html", context)


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    context = {
        "club": club,
        "titles": examples.title_bands(),
        "frames": examples.sample_frames(),
        "knockout": examples.even_knockout(8, 500),
        "paces": [(pace.label, frames.pace_seconds(pace)) for pace in Pace],
        "ready_seconds": settings.FREECELL_CLUB_READY_SECONDS,
        "frame_seconds": settings.FREECELL_CLUB_FRAME_SECONDS,
        "seat_seconds": settings.FREECELL_CLUB_SEAT_SECONDS,
        "table_seconds": settings.FREECELL_CLUB_TABLE_SECONDS,
        "pair_frames": settings.FREECELL_CLUB_PAIR_FRAMES,
        "idle_days": settings.FREECELL_CLUB_IDLE_DAYS,
        "idle_percent": settings.FREECELL_CLUB_IDLE_PERCENT,
    }
    return render(request, "tournaments/learn.html", context)
