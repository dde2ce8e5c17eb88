"""A player's own account: profile, password, e-mail, data export and deletion."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.forms import Form, model_to_dict
from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common import throttle
from common.pages import as_download, posted
from common.resubmission import idempotent
from players.accounts import deletion, export, forms, services
from players.accounts.views.shared import (
    form_page,
    log_out_and_go_home,
    render_throttled,
    send_verification,
)
from players.identity import player_of
from players.mail import addresses


@login_required
@form_page
def overview(request: HttpRequest) -> HttpResponse:
    player, template = player_of(request), "players/accounts/account.html"
    form = forms.ProfileForm(
        posted(request), initial=model_to_dict(player, forms.ProfileForm.base_fields)
    )
    if player.is_muted:
        form.fields["bio"].disabled = True
        form.fields["bio"].help_text = _("You can't change this while you are muted.")
    context = {
        "form": form,
        "mailbox": addresses.mailbox_of(player),
        "sends_mail": bool(settings.EMAIL_HOST),
    }
    if form.is_valid():
        try:
            throttle.check(request, "write")
        except throttle.Throttled as refusal:
            return render_throttled(request, refusal, template, context)
        services.change_bio(player, form.cleaned_data["bio"])
        services.hide_presence(player, form.cleaned_data["hides_presence"])
        return _done(request, _("Your profile is saved."))
    return render(request, template, context)


@idempotent
@login_required
@form_page
def change_password(request: HttpRequest) -> HttpResponse:
    player = player_of(request)

    def change(cleaned: dict[str, Any]) -> HttpResponse:
        services.change_password(player, cleaned["new_password1"])
        auth.update_session_auth_hash(request, player)
        return _done(request, _("Your password is changed, and other browsers are logged out."))

    return _confirmed(
        request, "password", lambda data: forms.ChangePasswordForm(player, data), change
    )


@idempotent
@login_required
@form_page
def change_email(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    initial = {"email": request.POST.get("email", player.email)}

    def change(cleaned: dict[str, Any]) -> HttpResponse:
        services.change_email(player, cleaned["email"])
        if cleaned["email"]:
            response = _done(request, _("Your e-mail address is saved."))
            send_verification(request, player)
            return response
        return _done(request, _("Your e-mail address is removed."))

    return _confirmed(
        request, "email", lambda data: forms.EmailForm(player, data, initial=initial), change
    )


@idempotent
@login_required
@form_page
def delete(request: HttpRequest) -> HttpResponse:
    player = player_of(request)

    def erase(cleaned: dict[str, Any]) -> HttpResponse:
        deletion.delete_account(player)
        response = log_out_and_go_home(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return response

    return _confirmed(request, "delete", lambda data: forms.ConfirmedForm(player, data), erase)


@login_required
@never_cache
@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    player = player_of(request)
    throttle.check(request, "export")
    response = StreamingHttpResponse(export.stream(player), content_type="application/json")
    return as_download(response, f"freecell-{player.username}.json")


def _confirmed(
    request: HttpRequest,
    page: str,
    make_form: Callable[[QueryDict | None], Form],
    act: Callable[[dict[str, Any]], HttpResponse],
) -> HttpResponse:
    """A form that asks for the password, and so must not become a way of guessing it."""
    template = f"players/accounts/{page}.html"
    if request.method == "POST":
        try:
            throttle.check(request, "password")
        except throttle.Throttled as refusal:
            return render_throttled(request, refusal, template, {"form": make_form(None)})
    form = make_form(posted(request))
    if form.is_valid():
        return act(form.cleaned_data)
    return render(request, template, {"form": form})


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("account")
