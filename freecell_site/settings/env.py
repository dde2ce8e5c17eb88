"""Reading the environment. A value that we don't recognise stops the start and is named."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries the templates and static files inside the package; a checkout, beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: Sequence[str] = ()) -> list[str]:
    return text(name).replace(",", " ").split() or list(default)


def integer(name: str, default: int, *, least: int = 0, most: int = 1_000_000) -> int:
    value = text(name, str(default))
    if not (
        value.isascii() and value.isdigit() and len(value) < 20 and least <= int(value) <= most
    ):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {least} to {most}, not {value!r}."
        )
    return int(value)


def choice(name: str, default: str, choices: Sequence[str]) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def flag(name: str, default: bool = False) -> bool:
    yes, no = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return choice(name, str(int(default)), yes + no) in yes


def service_url(name: str, *schemes: str) -> str:
    """The value may hold a password, so the error doesn't repeat it."""
    url = text(name)
    try:
        parts = urlsplit(url)
        sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        sound = False
    if url and not sound:
        raise ImproperlyConfigured(
            f"{name} must look like {schemes[0]}://user:password@host:port/…"
        )
    return url


def data_dir() -> Path:
    default = Path.home() / ".local/share/freecell-site" if INSTALLED else ASSETS_DIR / "data"
    return Path(text("FREECELL_DATA_DIR", str(default))).expanduser().resolve()
