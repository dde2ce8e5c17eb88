"""Filters and tags that every template has."""

from functools import cache
from urllib.parse import quote

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import to_locale

from common.formatting import cells_phrase, grouped, minutes_and_seconds, moves_phrase
from common.glossary import TERMS

register = template.Library()
register.filter(cells_phrase)
register.filter("commas", grouped)
register.filter(moves_phrase)
register.filter(minutes_and_seconds)


@register.filter
def theme(request: HttpRequest | None) -> str:
    """`light`, `dark` or `auto`: the account's choice, else the browser's cookie."""
    preferences = getattr(getattr(request, "user", None), "preferences", {})
    chosen = preferences.get("theme") or getattr(request, "COOKIES", {}).get("theme")
    return chosen if chosen in ("light", "dark") else "auto"


@register.simple_tag
def asset(path: str) -> str:
    """As `static`, but worked out once: the base template asks on every page."""
    return _static_url(path)


@cache
def _static_url(path: str) -> str:
    return static(path)


@register.filter
def language_tag(code: str) -> str:
    """`en-GB` for Django's `en-gb`."""
    return to_locale(code).replace("_", "-")


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate their names."""
    return list(settings.LANGUAGES)


@register.simple_tag
def site_name() -> str:
    return str(settings.FREECELL_SITE_NAME)


@register.simple_tag
def contact_link() -> str:
    """Empty if the operator has given no address."""
    address = settings.FREECELL_CONTACT_EMAIL
    return format_html('<a href="mailto:{0}">{0}</a>', address) if address else ""


@register.simple_tag
def brand_name() -> SafeString:
    """The site's name for the top bar, where a phone has room only for its last word."""
    start, space, last = settings.FREECELL_SITE_NAME.rpartition(" ")
    return format_html('<span class="brand-first">{}{}</span>{}', start, space, last)


@register.simple_tag
def term(key: str, text: str = "") -> SafeString:
    """One of our words, linked to the glossary. `terms.js` shows its meaning in place instead.

    `{% term "par" %}` gives the word itself, and `{% term "take" _("Takes") %}` other text. For a
    translated sentence, `{% term "par" as par %}` gives a placeholder.
    """
    word, meaning = TERMS[key]
    return format_html(
        '<a class="term" href="{}#{}" title="{}">{}</a>',
        _glossary_url(),
        key,
        meaning,
        text or word,
    )


@cache
def _glossary_url() -> str:
    return reverse("learn-glossary")


@register.filter
def back_here(request: HttpRequest | None) -> str:
    """A query string that returns to this page after logging in or signing up."""
    match = request and request.resolver_match
    if not request or (match and match.url_name == "home"):
        return ""
    is_account_page = request.path.startswith(_accounts_url())
    here = request.GET.get("next") if is_account_page else request.get_full_path()
    return f"?next={quote(here)}" if here else ""


@cache
def _accounts_url() -> str:
    return reverse("account")
