"""From signing up to losing a game again, in Chromium, on the site as `serve` runs it."""

from playwright.sync_api import expect

from games.tests.browser import Board
from sectors.tests.wins import AT_PAR
from tests.cast import PASSWORD
from tests.running_site import WITHOUT_SOLVER, RunningSite

# Deal 3 with a needless third cell: a card is put aside and brought straight back.
WITH_THREE_CELLS = AT_PAR[3].replace("45 4b", "45 4b 5c c5", 1)


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.locator("main").get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("button", name=name)).to_be_visible()


def test_a_newcomer_takes_a_game_and_a_rival_takes_it_with_fewer_cells(open_page):
    with RunningSite(roles=WITHOUT_SOLVER, migrated=True) as site:
        ada, rival = open_page(site.url), open_page(site.url)
        rival.goto("/groups/1/")
        sign_up(ada, "ada")
        ada.goto("/games/3/play/")
        board = Board(ada)
        board.play(WITH_THREE_CELLS, "drag tap")
        expect(board.status).to_contain_text("won")
        expect(board.status).to_contain_text("you took it and earned 32 points")
        expect(board.status).to_contain_text("You lead group 1 and sector 1")
        expect(rival.get_by_role("listitem").filter(has_text="ada")).to_contain_text("lead")

        ada.goto("/players/ada/")
        expect(ada.get_by_text("group lead", exact=True)).to_be_visible()
        sign_up(rival, "rival")
        rival.goto("/games/3/post/")
        rival.get_by_label("Solution").fill(AT_PAR[3])
        rival.get_by_role("button", name="Check and post").click()
        expect(rival.get_by_role("status").first).to_contain_text("earned 128 points")
        expect(rival.get_by_role("status").first).to_contain_text("You lead group 1")

        expect(ada.get_by_text("No deals held")).to_be_visible()
        ada.goto("/notifications/")
        told = ada.get_by_role("listitem").filter(has_text="rival took deal 3 from you")
        told.get_by_role("link", name="Win it back").click()
        expect(ada.locator(".board-record")).to_contain_text("2 cells, 74 moves")

        ada.goto("/players/")
        ada.get_by_role("searchbox").press_sequentially("RIV")
        expect(ada.get_by_role("heading", name="1 match")).to_be_visible()
        assert "No differences" in site.command("rebuild_standings", "--check").stdout
        for page in (ada, rival):
            page.close()  # Or it would report the site's going.
