"""The page of any ruling: ask for the reason, show what will change, and only then change it."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac

from freecell_site.support.pages import posted
from moderation.rulings.accounts import MakePasswordLink
from moderation.rulings.base import Refused, Ruling
from players.accounts.reset import one_time_path
from players.identity import player_of


def respond(
    request: HttpRequest, ruling: type[Ruling[Any]], target: Any, back: str, section: str
) -> HttpResponse:
    form = ruling(player_of(request), target, posted(request))
    if reason := form.prohibition():
        raise PermissionDenied(reason)
    context: dict[str, Any] = {"form": form, "back": back, "section": section}
    try:
        if not form.is_valid():
            context["obstacle"] = "" if form.is_bound else form.obstacle()
        elif request.POST.get("confirm", "").startswith(_seal_of_form(request, form)):
            return _enact(request, form, context)
        else:
            changes = form.rehearse()
            context |= {"changes": changes, "seal": _seal_of_form(request, form) + _seal(changes)}
    except Refused as refusal:
        form.add_error(None, str(refusal))
    return render(request, "moderation/admin/ruling.html", context)


def _enact(request: HttpRequest, form: Ruling[Any], context: dict[str, Any]) -> HttpResponse:
    entry = form.enact()
    if isinstance(form, MakePasswordLink):
        link = request.build_absolute_uri(one_time_path(form.target))
        return render(request, "moderation/admin/password_link.html", {**context, "link": link})
    messages.success(request, "Done, and entered in the audit log.")
    # Asking again would never end on a busy site, where some figure moves every second.
    if not request.POST["confirm"].endswith(_seal(entry.changes)):
        messages.warning(request, "Things had moved on since the preview. This is what changed.")
    return redirect("admin:moderation_auditentry_change", entry.pk)


def _seal_of_form(request: HttpRequest, form: Ruling[Any]) -> str:
    """A confirmation is good only for what was previewed: edit a field, and it is shown again."""
    return _seal([request.path, request.user.pk, sorted(form.cleaned_data.items())])


def _seal(facts: Sequence[Any]) -> str:
    return salted_hmac("moderation.preview", repr(facts), algorithm="sha256").hexdigest()[:32]
