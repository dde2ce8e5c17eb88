"""A forgotten password."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from common import throttle
from common.pages import posted
from common.resubmission import idempotent
from players.accounts import reset
from players.accounts.forms import NewPasswordForm, ResetForm
from players.accounts.views.shared import form_page, render_throttled, warn_if_mail_is_held_up
from players.mail import outbox


@idempotent
@form_page
def request_link(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_HOST:
        return render(request, "players/accounts/reset_without_mail.html")
    form, template = ResetForm(posted(request)), "players/accounts/reset.html"
    if not form.is_valid():
        return render(request, template, {"form": form})
    try:
        throttle.check(request, "reset")
        reset.request_links(form.cleaned_data["email"], outbox.site_url(request))
    except throttle.Throttled as refusal:
        return render_throttled(request, refusal, template, {"form": form})
    messages.success(
        request,
        _(
            "If an account has that address, a link is on its way. "
            "Should none come, look in your spam folder or ask a moderator."
        ),
    )
    warn_if_mail_is_held_up(request)
    return redirect("login")


@method_decorator(idempotent, "dispatch")
class ResetConfirmView(PasswordResetConfirmView):
    form_class = NewPasswordForm
    http_method_names = ("get", "head", "post")
    success_url = reverse_lazy("login")
    template_name = "players/accounts/reset_confirm.html"
    token_generator = reset.tokens

    def get_user(self, uidb64: str) -> Any:
        player: Any = super().get_user(uidb64)
        return player if player and player.is_active and not player.is_simulated else None

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your new password is set. Log in with it."))
        return super().form_valid(form)
