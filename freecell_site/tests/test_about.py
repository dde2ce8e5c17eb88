"""The about and privacy pages say what is so."""

import json
import re

import pytest

from freecell_site import about
from games.preferences import Preferences
from tests.cast import sign_up
from tests.running_site import ROOT

pytestmark = pytest.mark.django_db


def text_of(client, address):
    return " ".join(client.get(address).text.split())


def test_periods_follow_the_settings(client, settings):
    assert "deleted 60 days after its last move" in text_of(client, "/privacy/")
    settings.FREECELL_THROTTLE_RATES = {"hint": (9, 3600)}
    assert "counts for 1 hour at most" in text_of(client, "/privacy/")
    settings.FREECELL_GUEST_GAME_DAYS = 1
    settings.FREECELL_THROTTLE_RATES = settings.FREECELL_THROTTLE_RATES | {"hint": (9, 86400)}
    page = text_of(client, "/privacy/")
    assert "deleted 1 day after its last move" in page
    assert "counts for 1 day at most" in page
    assert "counts for 10 minutes" in page


def test_figures_that_live_outside_python_agree():
    outbox = (ROOT / "static/js/board/outbox.js").read_text()
    assert f"MAX_AGE_MS = {about.UNSENT_MOVES_DAYS} * 24 * 3600 * 1000;" in outbox
    assert (
        json.loads((ROOT / "package.json").read_text())["oldestBrowsers"] == about.OLDEST_BROWSERS
    )


def test_every_cookie_is_accounted_for(client):
    client.get("/")
    client.post("/preferences/", {"theme": "dark"})
    sign_up(client, "ada")
    named = set(re.findall(r"<code>(\w+)</code>", client.get("/privacy/").text))
    assert "sessionid" in client.cookies
    assert set(client.cookies) <= named | set(vars(Preferences()))


@pytest.mark.parametrize("page", ["about", "privacy"])
def test_the_operators_words_stay_text(client, settings, page):
    assert "Who runs this site" not in text_of(client, f"/{page}/")
    words = "Run by <b>us</b>.\n\nSee https://example.org/imprint"
    setattr(settings, f"FREECELL_{page.upper()}_TEXT", words)
    settings.FREECELL_SITE_NAME = "Cells & Co"
    settings.FREECELL_CONTACT_EMAIL = "club@example.org"
    shown = text_of(client, f"/{page}/")
    assert "<p>Run by &lt;b&gt;us&lt;/b&gt;.</p>" in shown
    assert 'href="https://example.org/imprint"' in shown
    assert 'href="mailto:club@example.org"' in shown
    assert "Cells &amp; Co</title>" in shown
    assert "Championship FreeCell" not in shown


@pytest.mark.parametrize("address", ["/accounts/reset/", "/fair-play/"])
def test_a_page_that_says_to_ask_gives_the_address(client, settings, address):
    settings.FREECELL_CONTACT_EMAIL = "club@example.org"
    assert 'href="mailto:club@example.org"' in text_of(client, address)
