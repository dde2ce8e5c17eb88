"""The pages of the championship as a whole, of a sector and of a group."""

from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common import caching, pages
from common.formatting import grouped
from common.live.parts import Part, render_live
from games.rules.deals import MAX_DEAL
from players.identity import viewer_of
from sectors import maps
from sectors.models import Group, Sector
from sectors.rules import numbering, order
from sectors.selectors import admission, holders, suggestions
from sectors.topics import sector_topic

# A map shows no times, and any change to it changes its version, so it can be cached for long.
MAP_SECONDS = 3600


@require_safe
def championship(request: HttpRequest) -> HttpResponse:
    if wanted := request.GET.get("game", "").strip():
        digits = wanted.lstrip("#").replace(",", "").replace(get_format("THOUSAND_SEPARATOR"), "")
        deal = pages.whole_number(digits, 1, MAX_DEAL)
        if deal:
            return redirect("game", deal)
        messages.error(request, _("Deals are numbered 1 to {last}.").format(last=grouped(MAX_DEAL)))
    viewer = viewer_of(request)
    page = pages.page_of(request, Sector.objects.select_related("lead").order_by("pk"), 24)
    best_rank = viewer.best_rank if viewer else 0
    context = {
        "page": page,
        "sectors": [(sector, sector.admits(best_rank)) for sector in page.rows],
        "suggestions": suggestions.for_player(viewer),
    }
    return render(request, "sectors/championship.html", context)


@require_safe
def sector(request: HttpRequest, number: int) -> HttpResponse:
    if not 1 <= number <= numbering.LAST_SECTOR:
        raise Http404(_("Sectors are numbered 1 to {last}.").format(last=numbering.LAST_SECTOR))
    row = next(iter(Sector.objects.filter(pk=number)), None)
    version = row.version if row else "closed"

    def context() -> dict[str, Any]:
        viewer = viewer_of(request)
        shared: Any = cache.get_or_set(
            caching.key("sector-map", number, version),
            lambda: _map_and_leaders(number),
            MAP_SECONDS,
        )
        tiles, leaders = shared
        return {
            "number": number,
            "sector": row,
            "deals": numbering.deals_of_sector(number),
            "map": maps.draw(tiles, viewer.pk if viewer else None),
            "leaders": leaders,
            "shows_levels": request.GET.get("show") == "difficulty",
            "refusal": row and admission.refusal(viewer, 0, row),
        }

    return render_live(
        request, "sectors/sector.html", Part([sector_topic(number)]), version, context
    )


def _map_and_leaders(number: int) -> tuple[list[maps.Tile], str]:
    """The parts of a sector's page that are the same for every viewer."""
    games = holders.games_of_sector(number)
    leaders = {"leaders": holders.sector_leaders(number, games)}
    return (
        maps.sector_tiles(number, games),
        render_to_string("sectors/_sector_leaders.html", leaders),
    )


@require_safe
def group(request: HttpRequest, number: int) -> HttpResponse:
    if not 1 <= number <= numbering.LAST_GROUP:
        reason = _("Groups are numbered 1 to {last}.")
        raise Http404(reason.format(last=grouped(numbering.LAST_GROUP)))
    row = Group.objects.select_related("sector").filter(pk=number).first()

    def context() -> dict[str, Any]:
        deals = numbering.deals_of_group(number)
        games = holders.games_of_group(number)
        return {
            "number": number,
            "group": row,
            "sector_number": numbering.sector_of_group(number),
            "deals": deals,
            "games": [(game, holders.holder_of(game)) for game in games],
            "holders": holders.named(order.group_order(holders.holdings(games)), games),
            "refusal": admission.refusal(viewer_of(request), deals[0], row.sector if row else None),
        }

    version = row.sector.version if row else "closed"
    part = Part([sector_topic(numbering.sector_of_group(number))])
    return render_live(request, "sectors/group.html", part, version, context)
