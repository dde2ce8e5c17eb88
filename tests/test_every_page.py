"""Every page in `tests.routes`, in Chromium on a phone: accessible, quiet and no wider than it."""

import pytest
from django.conf import settings

from players.language import ALWAYS_ENGLISH
from tests import world
from tests.chromium import assert_accessible
from tests.routes import ROWS

PHONE = {"width": 320, "height": 740}
# Pages that have more to say to a newcomer than to a player.
ALSO_AS_A_GUEST = ("/", "/club/", "/streaks/", "/games/1/", "/replays/{private_game}/")
OVERHANG = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return "";
  const last = [...document.querySelectorAll("main *")].findLast(
    (each) => each.getBoundingClientRect().left + each.scrollWidth >= scrollWidth - 1);
  return `${scrollWidth - clientWidth} px, at ${last?.outerHTML.slice(0, 120)}`;
}"""

# A button or a menu entry whose words don't fit in it, or which the table's edge cuts off.
CLIPPED = """() => [
  ...document.querySelectorAll("button, .button, summary, .tag, .board dt"),
].filter(
  (each) => each.checkVisibility() && each.clientWidth > 1
    && (each.scrollWidth > each.clientWidth + 1
      || each.closest(".board, .replay") && each.getBoundingClientRect().right > innerWidth)
).map((each) => each.textContent.trim())"""

# A panel that something reaches out of, or whose table runs into its padding, unless it scrolls.
SPILL = """() => [...document.querySelectorAll(".panel")].filter((panel) => {
  const { overflowX, paddingRight } = getComputedStyle(panel);
  const edge = panel.getBoundingClientRect().right - parseFloat(paddingRight);
  const tables = [...panel.querySelectorAll("table")].filter(
    (table) => getComputedStyle(table.parentElement).overflowX === "visible");
  return overflowX === "visible" && (panel.scrollWidth > panel.clientWidth
    || tables.some((table) => table.getBoundingClientRect().right > edge));
}).map((panel) => panel.outerHTML.slice(0, 120))"""


def visits():
    """Each address once, as the first of these roles to whom it shows anything."""
    for row in ROWS:
        roles = ("player", "other", "moderator", "guest")
        if role := next((role for role in roles if row.get[role] == 200), None):
            yield role, row.address
    yield "player", "/players/ada/games/"
    yield "moderator", "/club/"  # With no seat, so that its forms are shown.
    yield from (("guest", address) for address in (*ALSO_AS_A_GUEST, "/no/such/page/"))


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
def test_every_page(visit, live_server, client, time_machine, language):
    site, tabs, faults = world.build(time_machine), {}, []
    is_english = language == settings.LANGUAGE_CODE
    for role, cookies in site.cookies.items():
        tabs[role] = page = visit(viewport=PHONE, reduced_motion="reduce", locale=language)
        if login := cookies.get(settings.SESSION_COOKIE_NAME):
            cookie = {"name": login.key, "value": login.value, "url": live_server.url}
            page.context.add_cookies([cookie])

    for role, template in visits():
        page, address = tabs[role], template.format_map(site.ids)
        if not is_english and address.startswith(ALWAYS_ENGLISH):
            continue
        client.cookies = site.cookies[role]
        if not client.get(address).getvalue().lstrip().startswith(b"<!doctype html>"):
            continue  # Data, or a fragment of another page.
        page.goto(address)
        if overhang := page.evaluate(OVERHANG):
            faults.append(f"{address} scrolls sideways by {overhang}")
        faults += (f"{address} spills out of {panel}" for panel in page.evaluate(SPILL))
        faults += (f"{address} clips {words!r}" for words in page.evaluate(CLIPPED))
        try:
            if is_english:
                assert_accessible(page)
        except AssertionError as violation:
            faults.append(str(violation))
    assert not faults, "\n".join(faults)
