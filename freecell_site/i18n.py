"""Translations for the browser's scripts, which read them through static/js/i18n.js."""

from django.conf import settings
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

from players.language import reads_no_account

# Naming a package leaves out the admin's messages. LOCALE_PATHS is read in any case.
_catalog = JavaScriptCatalog.as_view(packages=["freecell_site"])


@reads_no_account
@require_safe
@cache_control(max_age=3600, stale_while_revalidate=30 * 86400)
@conditional_page
def javascript_catalog(request: HttpRequest, language: str) -> HttpResponseBase:
    """The language is in the address, so that a browser can cache each catalogue."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        response = _catalog(request)
    response["Content-Language"] = language
    return response
