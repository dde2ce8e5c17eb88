"""What a device stores in order to play offline: one page, and the files that it needs."""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language

from common import caching
from games.board.context import board_context
from games.practice import Practice
from games.rules import winnable
from games.rules.deals import CELL_COUNTS, CLASSIC, COLUMN_COUNTS, VARIANTS
from games.services import plays

WORKER = "js/app/service-worker.js"
CACHE_SECONDS = 600
# Of the known winnable deals for each number of columns and cells.
DEALS_STORED = 50

_HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
# An import, whether static or dynamic, or a style sheet's url().
_RELATIVE_PATH = re.compile(r"""["'(](\.\.?/[\w./-]+\.\w+)""")


@dataclass(frozen=True)
class Release:
    version: str
    page: str
    files: list[str]

    @property
    def hashed_files(self) -> list[str]:
        """Those whose addresses change with their content."""
        return [path for path in self.files if _HASH.search(path)]

    @property
    def other_files(self) -> list[str]:
        return [path for path in self.files if not _HASH.search(path)]


def current() -> Release:
    seconds = 0 if settings.DEBUG else CACHE_SECONDS
    return cast(Release, cache.get_or_set(caching.key("app-release"), _build, seconds))


def _build() -> Release:
    page = _render_page()
    linked = re.findall(rf'"{re.escape(settings.STATIC_URL)}([\w./-]+)', page)
    sources = _with_dependencies(_HASH.sub("", name) for name in linked)
    digest = hashlib.sha256(page.encode())
    catalogues = (path for each in settings.LOCALE_PATHS for path in Path(each).rglob("*js.mo"))
    for path in sorted([*sources.values(), *catalogues]):
        digest.update(path.read_bytes())
    files = [*sorted(map(static, sources)), reverse("javascript-catalog", args=[get_language()])]
    return Release(digest.hexdigest()[:12], page, files)


def _render_page() -> str:
    """As a new visitor would get it. Its script cuts the largest board down to any variant."""
    nobody = HttpRequest()
    nobody.user, nobody.session = AnonymousUser(), SessionStore()
    game = plays.dealt(Practice.kind, max(VARIANTS), deal=1)
    context = board_context(nobody, game, moves_url=reverse("practice-moves")) | {
        "csrf_token": "NOTPROVIDED",
        "practice": Practice,
        "random_deals": json.dumps(_random_deals(), separators=(",", ":")),
        "variant": CLASSIC,
        "column_counts": COLUMN_COUNTS,
        "cell_counts": CELL_COUNTS,
    }
    with timezone.override(UTC):
        return render_to_string("app/offline.html", context)


def _random_deals() -> dict[str, object]:
    """As `RandomDeals` in static/js/app/deals.js."""
    return {
        "range": [winnable.RANDOM_DEALS.start, winnable.RANDOM_DEALS.stop],
        "unwinnable": winnable.UNWINNABLE,
        "table": {
            columns: [deals[:DEALS_STORED] for deals in by_cells]
            for columns, by_cells in winnable.table().items()
        },
    }


def _with_dependencies(names: Iterable[str]) -> dict[str, Path]:
    """The source of each of those static files, and of all that they refer to."""
    sources: dict[str, Path] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name in sources or not (found := finders.find(name)):
            continue
        sources[name] = path = Path(found)
        if path.suffix in (".js", ".css"):
            folder, text = posixpath.dirname(name), path.read_text(encoding="utf-8")
            paths = _RELATIVE_PATH.findall(text)
            waiting += (posixpath.normpath(f"{folder}/{each}") for each in paths)
    return sources
