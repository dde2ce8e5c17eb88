"""A cache, in each process, of HTML that is the same for every viewer.

Keys hold a version read from the database in the same request, so nothing has to be invalidated
and a dead Redis changes nothing. The short life only refreshes details such as "5 minutes ago".
"""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

Value = TypeVar("Value")
LIFE_SECONDS = 60


@lru_cache(maxsize=2000)
def _slot(key: Hashable) -> list[tuple[float, Any]]:
    return [(0.0, None)]


def remembered(key: Hashable, make: Callable[[], Value], seconds: float = LIFE_SECONDS) -> Value:
    """What `make` gave for this key a moment ago, or a new one. Don't change what you get."""
    slot, now = _slot(key), time.monotonic()
    if slot[0][0] <= now:
        slot[0] = (now + seconds, make())
    value: Value = slot[0][1]
    return value


def cached(
    template: str,
    key: Hashable,
    context: Callable[[], dict[str, Any]],
    seconds: float = LIFE_SECONDS,
) -> SafeString:
    """The template is rendered with no request, so it can't hold a viewer's private data."""
    return remembered((template, key), lambda: render_to_string(template, context()), seconds)


def clear() -> None:
    _slot.cache_clear()
