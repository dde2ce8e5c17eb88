"""A live part is an element that htmx fetches again when one of its topics changes.

static/js/live/parts.js is the other end.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common.live.topics import Grant
from common.middleware import arrived_at
from common.pages import render_page, wants_partial


@dataclass(frozen=True)
class Part:
    topics: Sequence[str]
    id: str = "live"
    # Where it is fetched from. By default that is the page's own address.
    url: str = ""
    # The least time between two fetches, in seconds.
    pace: float = 2
    # How often it is fetched while the page has no stream, and, if at all, while it has one.
    poll: float = 2
    recheck: float = 0
    # Whether it is kept up to date in a hidden tab.
    is_urgent: bool = False

    def attributes(self, request: HttpRequest, version: object = "") -> SafeString:
        """For the element's start tag. Call it only for a viewer who may hear these topics."""
        now = arrived_at(request).timestamp()
        setup = {
            "topics": self.topics,
            "grant": Grant(list(self.topics), request.user.pk, round(now, 3)).signed(),
            "url": self.url,
            "version": str(version),
            "pace": self.pace,
            "poll": self.poll,
            "recheck": self.recheck,
            "isUrgent": self.is_urgent,
        }
        text = json.dumps(setup, separators=(",", ":"))
        return format_html('id="{}" data-live="{}"', self.id, text)


def is_unchanged(request: HttpRequest, version: object) -> bool:
    return wants_partial(request) and request.GET.get("seen") == str(version)


def unchanged() -> HttpResponse:
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})


def render_live(
    request: HttpRequest,
    template: str,
    part: Part,
    version: object,
    context: Callable[[], dict[str, Any]],
) -> HttpResponse:
    """A page with a partial named `live`, which is one element that starts `<div {{ live }}>`.

    While `version` is the one that the page has, the answer is empty and `context` isn't called.
    """
    if is_unchanged(request, version):
        return unchanged()
    values = {"version": version, "live": part.attributes(request, version), **context()}
    return render_page(request, template, values, partial="live")
