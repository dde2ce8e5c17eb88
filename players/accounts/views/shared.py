"""What the account pages have in common."""

from collections.abc import Callable
from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from common.pages import require_get_or_post
from common.throttle import Throttled
from players.mail import addresses, outbox
from players.models import Player

View = Callable[..., HttpResponse]


def form_page(view: View) -> View:
    """A page whose form may hold a password: never cached, and kept out of error reports."""
    return never_cache(sensitive_post_parameters()(require_get_or_post(view)))


def log_out_and_go_home(request: HttpRequest) -> HttpResponse:
    """The browser also drops the pages that its Back button would show."""
    auth.logout(request)
    response = redirect("home")
    response["Clear-Site-Data"] = '"cache"'
    return response


def render_throttled(
    request: HttpRequest, refusal: Throttled, template: str, context: dict[str, Any]
) -> HttpResponse:
    """The form again with status 429, keeping what was typed and saying how long to wait."""
    return refusal.mark(render(request, template, {**context, "problem": refusal}))


def warn_if_mail_is_held_up(request: HttpRequest) -> None:
    if outbox.is_held_up():
        text = _("The site can’t reach its mail server just now, so the message may be late.")
        messages.warning(request, text)


def send_verification(request: HttpRequest, player: Player) -> None:
    """If their address needs it. The player is told either way."""
    try:
        if addresses.request_verification(player, outbox.site_url(request)):
            text = _("A link is on its way to {address}. Open it to verify the address.")
            messages.info(request, text.format(address=player.email))
            warn_if_mail_is_held_up(request)
    except Throttled as refusal:
        messages.warning(request, str(refusal))
