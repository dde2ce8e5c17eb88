"""Pages in Chromium on the real site, which changes them through their streams."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.tests.browser import Board
from tests.running_site import WITHOUT_SOLVER, RunningSite

PREPARE = """
import json
from events.tests.helpers import stock
from tournaments.tests.club import log_in_many
stock(30)
print(json.dumps(log_in_many(2)))
"""
START_SOON = """
from datetime import timedelta
from django.utils import timezone
from events.models import Event
from events.services import updates
from events.tests.helpers import solution_of
event = Event.objects.get(host__isnull=False)
Event.objects.filter(pk=event.pk).update(starts_at=timezone.now() + timedelta(seconds=2))
updates.invalidate(event)
print(solution_of(event))
"""
# Chromium with no window shows none, so the page is given a stand-in that records them.
NOTIFICATIONS = """window.Notification = class {
  static permission = "granted";
  constructor(title) { (window.notified ??= []).push(title); }
};"""


@pytest.fixture(scope="module")
def site(browser):
    with RunningSite(
        roles=WITHOUT_SOLVER, migrated=True, env={"FREECELL_WEB_PROCESSES": "1"}
    ) as site:
        site.sessions = json.loads(site.python(PREPARE))
        yield site


@pytest.fixture
def pages(site, open_page):
    pages = [open_page(site.url, timezone_id="Europe/Berlin") for _ in site.sessions]
    for page, session in zip(pages, site.sessions, strict=True):
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.add_init_script(NOTIFICATIONS)
    return pages


def test_a_challenge_reaches_any_page_and_so_does_a_change_during_a_restart(site, pages):
    host, guest = pages
    # With no ticks it never polls, so only the stream can bring the news.
    guest.add_init_script("window.Worker = class { addEventListener() {} };")
    with guest.expect_response(re.compile("/live/")):
        guest.goto("/learn/")
    host.goto("/club/players/racer2/challenge/")
    host.get_by_role("button", name="challenge").click()
    expect(guest).to_have_title(re.compile("racer1"))
    expect(guest.locator(".bell b")).to_have_text("1")
    assert len(guest.evaluate("notified")) == 1
    with guest.expect_response(re.compile("/live/")):
        site.kill("live")
        host.get_by_role("button", name=re.compile("Withdraw|Cancel|Leave")).click()
    expect(guest.locator(".alert-bar")).to_have_count(0)


def test_an_event_from_its_form_to_its_standings(site, pages):
    host, guest = pages
    host.goto("/events/")
    host.get_by_role("link", name="Host an event").first.click()
    expect(host.get_by_text("Europe/Berlin")).to_be_visible()
    host.get_by_label("Name").fill("Saturday cup")
    host.get_by_label("One try").evaluate("(box) => box.closest('details').open = true")
    host.get_by_label("One try").check()
    host.get_by_role("button", name="Create the event").click()
    guest.goto(host.get_by_label("Invite people").input_value())
    expect(guest.locator(".event-state time")).to_contain_text(re.compile("CES?T"))
    guest.get_by_role("button", name="Join").click()
    expect(host.locator(".people")).to_contain_text("racer2")

    solution = site.python(START_SOON)
    guest.get_by_role("button", name="Play deal 1").click()
    board = Board(guest)
    first, rest = solution.split(" ", 1)
    board.play(first, "tap")
    expect(board.button("Undo")).to_be_disabled()
    board.play(rest, "tap", played=first)
    expect(board.status).to_contain_text("Your time")
    expect(host.locator(".standings tbody tr")).to_have_text(re.compile(r"1\s+racer2\s+1"))
    board.status.get_by_role("button", name="Play deal 2").click()
    expect(guest.get_by_role("heading", name="Deal 2 of 5")).to_be_visible()
