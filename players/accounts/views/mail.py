"""Verifying an e-mail address, choosing what goes to it, and unsubscribing."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from common import throttle
from common.pages import posted
from common.resubmission import idempotent
from players.accounts.forms import MailChoicesForm
from players.accounts.views.shared import form_page, send_verification
from players.identity import player_of, viewer_of
from players.mail import addresses, outbox


@login_required
@form_page
def choices(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    mailbox = addresses.mailbox_of(player)
    form = MailChoicesForm(posted(request), initial={"topics": mailbox and mailbox.topics})
    if mailbox and form.is_valid():
        throttle.check(request, "write")
        addresses.choose_topics(player, form.cleaned_data["topics"])
        messages.success(request, _("Your choices are saved."))
        return redirect("account")
    context = {"form": form, "mailbox": mailbox, "sends_mail": bool(settings.EMAIL_HOST)}
    return render(request, "players/mail/choices.html", context)


@idempotent
@require_POST
@login_required
def send_link(request: HttpRequest) -> HttpResponse:
    send_verification(request, player_of(request))
    return redirect("mail-choices")


@never_cache
@require_safe
def verify(request: HttpRequest, token: str) -> HttpResponse:
    """It needs no login, since the mail is often opened on another device."""
    player = addresses.player_for(addresses.VERIFY, token)
    if player is None:
        why = _(
            "That link no longer works: it is cut short or over a week old, or the address has "
            "changed. You can ask for a new one."
        )
        messages.error(request, why)
        return redirect("mail-choices")
    addresses.verify(player, outbox.site_url(request))
    done = _("The address of {name} is verified.").format(name=player.username)
    messages.success(request, done)
    return redirect("mail-choices" if viewer_of(request) in (player, None) else "home")


@csrf_exempt  # A mail program posts here with no cookie (RFC 8058). The token is the proof.
@form_page
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    player = addresses.player_for(addresses.UNSUBSCRIBE, token)
    if player is None:
        raise Http404(_("That link is cut short, or the site no longer writes to that address."))
    if request.method == "POST":
        addresses.choose_topics(player, [])
    mailbox = addresses.mailbox_of(player)
    context = {"player": player, "is_subscribed": mailbox and mailbox.topics}
    return render(request, "players/mail/unsubscribe.html", context)
