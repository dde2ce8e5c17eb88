"""Signing up, logging in and logging out."""

from django.contrib import auth, messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from common import throttle
from common.pages import next_page, posted
from common.resubmission import idempotent
from players import language
from players.accounts.forms import LogInForm, SignUpForm
from players.accounts.views.shared import (
    form_page,
    log_out_and_go_home,
    render_throttled,
    send_verification,
)
from players.hooks import account_hooks
from players.identity import GUEST_KEY
from players.models import Player
from players.models.player import NAME_TAKEN

BACKEND = "django.contrib.auth.backends.ModelBackend"


@idempotent
@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(posted(request))
    template, context = "players/accounts/signup.html", {"form": form, "next": next_page(request)}
    if form.is_valid():
        try:
            throttle.check(request, "signup")
            player = form.save()
        except throttle.Throttled as refusal:
            return render_throttled(request, refusal, template, context)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            _log_in(request, player, is_new=True)
            welcome = _("Welcome, {name}. Your account is ready.")
            messages.success(request, welcome.format(name=player.username))
            send_verification(request, player)
            return HttpResponseRedirect(next_page(request) or reverse("home"))
    return render(request, template, context)


@idempotent
@form_page
def log_in(request: HttpRequest) -> HttpResponse:
    template, destination = "players/accounts/login.html", next_page(request)
    if request.method == "POST":
        try:
            throttle.check(request, "login")
        except throttle.Throttled as refusal:
            # Unbound, since rendering a bound form would try the password.
            form = LogInForm(request, initial={"username": request.POST.get("username")})
            return render_throttled(request, refusal, template, {"form": form, "next": destination})
    form = LogInForm(request, posted(request))
    if form.is_valid():
        _log_in(request, form.get_user(), is_new=False)
        return HttpResponseRedirect(destination or reverse("home"))
    return render(request, template, {"form": form, "next": destination})


@form_page
def log_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return log_out_and_go_home(request)
    if not request.user.is_authenticated:
        return redirect("home")
    return render(request, "players/accounts/logout.html")


def _log_in(request: HttpRequest, player: Player, *, is_new: bool) -> None:
    """Log the player in, and let each app take over what they did as a guest."""
    guest = request.session.get(GUEST_KEY, "")
    auth.login(request, player, BACKEND)
    language.logged_in(request, player)
    for hooks in account_hooks:
        hooks.logged_in(request, player, guest, is_new)
    request.session.pop(GUEST_KEY, None)
    request.session.set_expiry(None)
