from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.pages import next_page, page_of
from players.accounts import blocking
from players.identity import player_of
from players.models import Player


@login_required
@require_safe
def blocked(request: HttpRequest) -> HttpResponse:
    blocks = player_of(request).blocks.select_related("blocked").order_by("-pk")
    return render(request, "players/accounts/blocked.html", {"page": page_of(request, blocks)})


@require_POST
@login_required
def set_blocked(request: HttpRequest, name: str) -> HttpResponse:
    """The form says which state it wants, so that a double click doesn't undo itself."""
    player, other = player_of(request), get_object_or_404(Player.objects.named(name))
    throttle.check(request, "write")
    try:
        if "unblock" in request.POST:
            blocking.unblock(player, other)
            done = _("{name} is no longer blocked.")
        else:
            blocking.block(player, other)
            done = _("{name} is blocked: you won't get their comments, challenges or mentions.")
        messages.success(request, done.format(name=other.username))
    except blocking.CannotBlock as reason:
        messages.error(request, str(reason))
    return HttpResponseRedirect(next_page(request) or other.get_absolute_url())
