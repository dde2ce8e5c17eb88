from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.pages import require_get_or_post
from games import preferences


@require_get_or_post
def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {"preferences": preferences.of(request)}
        return render(request, "games/preferences.html", context)
    try:
        chosen = preferences.from_form(request.POST)
    except ValueError as error:
        raise BadRequest(str(error)) from None
    if request.headers.get("Accept") == "application/json":
        response = HttpResponse(status=204)
    else:
        messages.success(request, _("Your preferences are saved."))
        response = redirect("preferences")
    preferences.save(request, response, chosen)
    return response
