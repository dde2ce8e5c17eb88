"""The ranked list, the hall of fame and a player's history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from common.pages import page_of
from players import circles
from players.models import Player
from ratings.club import arithmetic
from ratings.club import selectors as rating_selectors


@require_safe
def ratings(request: HttpRequest) -> HttpResponse:
    circle = circles.asked(request)
    page = page_of(request, rating_selectors.ranked().filter(circles.among(circle)))
    return render(request, "tournaments/ratings.html", {"page": page, "circle": circle})


@require_safe
def legends(request: HttpRequest) -> HttpResponse:
    context = {"page": page_of(request, rating_selectors.legends()), "legend": arithmetic.LEGEND}
    return render(request, "tournaments/legends.html", context)


@require_safe
def history(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.named(name))
    changes = player.club_changes.select_related("opponent", "result__frame").order_by("-at", "-pk")
    context = {
        "player": player,
        "page": page_of(request, changes),
        "rivals": rating_selectors.head_to_head(player.pk)[:25],
    }
    return render(request, "tournaments/history.html", context)
