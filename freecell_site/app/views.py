"""None of these reads the session or the database: each depends only on the language."""

import json

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from freecell_site.app import release
from players.language import reads_no_account

COLOUR = "#0c3b2a"
# A home screen has room for about this many characters under an icon.
LONGEST_SHORT_NAME = 12


@reads_no_account
@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    name = settings.FREECELL_SITE_NAME
    fields = {
        "id": reverse("home"),
        "name": name,
        "short_name": name if len(name) <= LONGEST_SHORT_NAME else name.split()[-1],
        "description": _("Play FreeCell, with or without a connection."),
        "lang": get_language(),
        "start_url": reverse("home"),
        "scope": reverse("home"),
        "display": "standalone",
        "theme_color": COLOUR,
        "background_color": COLOUR,
        "categories": ["games"],
        "icons": [
            _icon("icon-192.png", 192, "any"),
            _icon("icon-512.png", 512, "any"),
            _icon("maskable-512.png", 512, "maskable"),
        ],
        "shortcuts": [
            {"name": _("Practice"), "url": reverse("practice")},
            {"name": _("Deal of the day"), "url": reverse("daily-start")},
        ],
    }
    return JsonResponse(fields, content_type="application/manifest+json")


def _icon(name: str, size: int, purpose: str) -> dict[str, str]:
    source = static(f"img/app/{name}")
    return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}


@reads_no_account
@require_safe
@cache_control(no_cache=True)
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs a new worker whenever this text changes."""
    current = release.current()
    setup = {
        "version": current.version,
        "offlinePage": reverse("offline"),
        "playablePages": [reverse("home"), reverse("practice")],
        "hashedFiles": current.hashed_files,
        "otherFiles": current.other_files,
    }
    script = json.dumps(static(release.WORKER))
    text = f"self.RELEASE = {json.dumps(setup)};\nimportScripts({script});\n"
    return HttpResponse(text, content_type="text/javascript")


@reads_no_account
@require_safe
@cache_control(no_cache=True)
def offline_page(request: HttpRequest) -> HttpResponse:
    """A worker names its version, so that during an upgrade it can't store another's page."""
    current = release.current()
    if request.GET.get("version", current.version) != current.version:
        raise Http404(_("That release of the site has been replaced."))
    return HttpResponse(current.page)
