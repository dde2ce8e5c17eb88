"""The club in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from games.tests.browser import Board
from tests.chromium import assert_accessible
from tournaments import seating
from tournaments.models import Frame
from tournaments.tests.club import moves_for, players, rating_of, stock_pool

PHONE = {"width": 360, "height": 740}


@pytest.fixture(autouse=True)
def _known_deals(visit, settings):
    settings.FREECELL_CLUB_COUNTDOWN_SECONDS = 1
    stock_pool(4)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_two_browsers_play_a_duel_to_the_end(visit):
    ada, bea = players(2)
    host, guest = visit(ada, viewport=PHONE), visit(bea)
    guest.goto("/club/")
    host.goto("/club/")
    press(host, "Open the table")
    expect(host.get_by_role("heading", name="Waiting for 1 more player")).to_be_visible()
    assert fits(host)
    host.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(host, "Copy")
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    assert host.evaluate("navigator.clipboard.readText()") == host.url
    press(guest, "Sit down at table")
    expect(host).to_have_title(re.compile("Your match is ready"))
    assert_accessible(host)
    press(host, "I'm ready")
    press(guest, "I'm ready")

    mine, theirs = Board(host), Board(guest)
    assert mine.position == theirs.position
    opening = moves_for(3)
    theirs.play(opening, "drag tap")
    theirs.delivered()
    reached = theirs.position
    expect(host.locator(".lane-theirs [data-count]")).to_have_text(str(reached.cards_home))
    assert_accessible(host)

    guest.reload()
    theirs = Board(guest)
    assert theirs.position == reached
    guest.context.set_offline(True)
    theirs.button("Undo").click()
    guest.context.set_offline(False)
    theirs.delivered()
    behind = theirs.position.cards_home
    assert behind < reached.cards_home

    mine.play(moves_for(52))
    expect(mine.status).to_contain_text("won")
    expect(theirs.status).to_contain_text("racer1 takes the frame")
    expect(host.locator("#stage")).to_contain_text("+15")
    assert (rating_of(ada), rating_of(bea)) == (15, 5)

    press(guest, "Rematch")
    expect(host.locator("#stage")).to_contain_text("racer2 would like a rematch")
    press(host, "Rematch")
    expect(guest).to_have_title(re.compile("Your match is ready"))

    host.goto(Frame.objects.earliest("pk").get_absolute_url())
    expect(host.locator(".replay")).to_have_count(2)
    expect(host.locator(".sides")).to_contain_text(f"{behind} card")
    assert_accessible(host)
    assert fits(host)


def test_a_spectator_sees_a_computer_win_and_the_bracket_move_on(visit, settings):
    settings.FREECELL_CLUB_SWIFT_SECONDS = 2
    (player,) = players(1)
    table = seating.open_practice(player, 4, 1, ["swift"])
    racer, spectator = visit(player), visit(viewport=PHONE)
    spectator.goto(table.get_absolute_url())
    expect(spectator.locator(".bracket")).to_contain_text("To be decided")
    racer.goto("/club/")
    expect(racer).to_have_title(re.compile("Your match is ready"))
    assert_accessible(racer)
    racer.get_by_role("link", name="Go to your table").click()
    press(racer, "I'm ready")
    expect(spectator.locator("#stage")).to_contain_text("takes the knockout")
    expect(racer.locator("#stage")).to_contain_text("You lost the last frame")
    assert fits(spectator)
