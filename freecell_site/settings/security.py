"""The secret, hosts, cookies and the content security policy."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from freecell_site.settings import env

_SHORTEST_SECRET = 50


def _make_secret(path: Path) -> None:
    """The file appears whole or not at all, and of two simultaneous starts one wins."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as aside:
        aside.write(secrets.token_urlsafe(48))
        aside.flush()
        os.fsync(aside.fileno())
        try:
            os.link(aside.name, path)
        except FileExistsError:
            return


def _secret() -> str:
    source, secret = "FREECELL_SECRET_KEY", env.text("FREECELL_SECRET_KEY")
    if not secret:
        path = env.data_dir() / "secret"
        try:
            if not path.exists():
                _make_secret(path)
            source, secret = f"The secret in {path}", path.read_text(errors="replace").strip()
        except OSError as error:
            raise ImproperlyConfigured(
                f"FREECELL_DATA_DIR: can't use {path.parent}: {error.strerror}."
            ) from None
    if len(secret) < _SHORTEST_SECRET:
        raise ImproperlyConfigured(f"{source} must have at least {_SHORTEST_SECRET} characters.")
    return secret


def _public_url() -> SplitResult:
    given = env.text("FREECELL_PUBLIC_URL").lower().removesuffix("/")
    scheme, _, host = given.partition("://")
    with suppress(ValueError):
        if not given or (scheme in ("http", "https") and split_domain_port(host)[0]):
            return urlsplit(given)
    raise ImproperlyConfigured(
        "FREECELL_PUBLIC_URL must be a scheme and a host with no path, "
        "such as https://freecell.example.org."
    )


def _other_hosts() -> list[str]:
    hosts = env.words("FREECELL_ALLOWED_HOSTS")
    for host in hosts:
        if host != "*" and split_domain_port(host) != (host.lower(), ""):
            raise ImproperlyConfigured(
                f"FREECELL_ALLOWED_HOSTS takes names with no scheme or port, not {host!r}."
            )
    return hosts


SECRET_KEY = _secret()
FREECELL_SECRET_IS_GIVEN = bool(env.text("FREECELL_SECRET_KEY"))

_public = _public_url()
FREECELL_PUBLIC_URL = _public.geturl()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_other_hosts()]
if FREECELL_PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(_public.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [FREECELL_PUBLIC_URL]
CSRF_FAILURE_VIEW = "ops.errors.csrf_failure"

_hsts_days = env.integer("FREECELL_HSTS_DAYS", 365, most=730)
_hsts_preload = env.flag("FREECELL_HSTS_PRELOAD")
if _public.scheme == "https":
    # The site speaks plain HTTP, so an https address means a proxy, which sets this header.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = _hsts_days * 86400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _hsts_preload

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
