"""Fragments that a page polls until the levels that it shows are known."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules.deals import MAX_DEAL
from sectors.rules import numbering
from study.services import grades


@never_cache
@require_safe
def of_deal(request: HttpRequest, deal: int) -> HttpResponse:
    if not 1 <= deal <= MAX_DEAL:
        raise Http404
    if grades.level_of(deal) is None:
        return HttpResponse(status=204)
    return render(request, "study/_level.html", {"deal": deal})


@never_cache
@require_safe
def of_sector(request: HttpRequest, number: int) -> HttpResponse:
    if not 1 <= number <= numbering.LAST_SECTOR:
        raise Http404
    return render(request, "study/_level_map.html", {"number": number})
