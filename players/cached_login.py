"""For the moves of a race, of which hundreds arrive each second."""

from hashlib import sha256

from django.contrib.auth import get_user
from django.core.cache import cache
from django.http import HttpRequest

# A login that has been ended can move in its own race for this much longer. A ban ends a frame
# at once.
LOGIN_SECONDS = 20


def use_cached_login(request: HttpRequest) -> None:
    """Save the queries for the session and its player."""
    # The cookie is hashed because it may be any text, and a cache key may not.
    key = f"login:{sha256(str(request.session.session_key).encode()).hexdigest()}"
    user = cache.get(key)
    if user is None:
        user = get_user(request)
        if user.is_authenticated:
            cache.set(key, user, LOGIN_SECONDS)
    request.user = user
