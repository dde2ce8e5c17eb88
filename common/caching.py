"""HTML that is the same for every viewer, kept in Django's cache.

Each process has its own cache. A key holds a version that was read from the database in the same
request, so nothing has to be invalidated. The time-out only refreshes words like "5 minutes ago".
"""

from collections.abc import Callable
from datetime import UTC
from typing import Any

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language


def key(*parts: object) -> str:
    return ":".join(map(str, (get_language(), *parts)))


def render_cached(
    template: str,
    *versions: object,
    context: Callable[[], dict[str, Any]] = dict,
    seconds: int = 60,
) -> SafeString:
    """The template is rendered with no request, so it can't hold a viewer's private data."""

    def render() -> str:
        with timezone.override(UTC):  # The browser turns each time into its own zone's.
            return render_to_string(template, context())

    return SafeString(cache.get_or_set(key(template, *versions), render, seconds))
