"""Which language and time zone a reader gets, and that no cache mixes them up."""

import re

import pytest
from django.core import mail
from django.test import Client
from playwright.sync_api import expect

from games.tests.browser import Board
from players.mail import sending
from sectors.tests.wins import post
from tests.cast import client_of, log_in, sign_up

pytestmark = pytest.mark.usefixtures("sectors")


def language_of(client, address="/learn/", asks="", **options):
    response = client.get(address, headers={"Accept-Language": asks}, **options)
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))
    return re.search(r'<html lang="([\w-]+)"', response.text)[1]


@pytest.mark.parametrize(
    ("asks", "gets"),
    [("de-AT,en;q=0.5", "de"), ("ja,fr;q=0.5", "fr"), ("en-US", "en-GB"), ("", "en-GB")],
)
def test_it_follows_the_browser(client, asks, gets):
    assert language_of(client, asks=asks) == language_of(client, "/nowhere/", asks) == gets


def test_a_choice_is_kept_with_the_account_and_reaches_its_other_browsers(client, player):
    elsewhere, back = client_of(player), {"Referer": "http://testserver/club/?a=1"}
    assert client.post("/language/", {"language": "es"}, headers=back).url == "/club/?a=1"
    assert language_of(client, asks="de") == "es"
    log_in(client)
    assert language_of(elsewhere, asks="de") == "es"
    assert elsewhere.get("/manifest.webmanifest").json()["lang"] == "es"


def test_choosing_it_on_the_login_page_leads_back_there_with_no_complaint(client):
    login = "/accounts/login/?next=/daily/"
    back = {"Referer": f"http://testserver{login}"}
    response = client.post("/language/", {"language": "es"}, headers=back, follow=True)
    assert response.redirect_chain == [(login, 302)]
    assert not list(response.context["messages"])


def test_another_site_cannot_choose_it(client):
    foreign = {"Origin": "https://elsewhere.test"}
    assert client.post("/language/", {"language": "es"}, headers=foreign).status_code == 403


def test_the_api_stays_english(player):
    client = Client(headers={"Accept-Language": "de"})
    assert client.get("/api/v1/players/ada").json()["rank"] == "Beginner"
    check = client.post("/api/v1/check", {"deal": 1, "solution": "1a"}, "application/json")
    assert "stops short" in check.json()["detail"]


@pytest.mark.parametrize("address", ["/", "/sectors/1/", "/games/1/", "/players/ada/", "/offline/"])
def test_a_cached_page_is_never_in_the_last_readers_language(player, address):
    post(player, 1, 3, 1234)
    texts = {
        each: Client().get(address, headers={"Accept-Language": each}).text
        for each in ("de", "fr", "en")
    }
    assert not re.search(r"Züge|Zellen|Anfänger|Spalte", texts["fr"] + texts["en"])
    assert not re.search(r"coups|cellules|Débutant|Colonne", texts["en"])
    assert address == "/offline/" or ("1.234" in texts["de"] and "1,234" in texts["en"])


def test_each_language_has_a_service_worker_of_its_own():
    workers = [
        Client().get("/service-worker.js", headers={"Accept-Language": each}).text
        for each in ("de", "fr")
    ]
    assert len({re.search(r'"version": "(\w+)"', each)[1] for each in workers}) == 2
    assert "/i18n/de.js" in workers[0]


def test_mail_is_in_its_recipients_language_whoever_asked_for_it(client, settings):
    settings.EMAIL_HOST = "mail.example.org"
    sign_up(client, "ada", email="ada@example.org", HTTP_ACCEPT_LANGUAGE="de")
    Client().post("/accounts/reset/", {"email": "ada@example.org"}, HTTP_ACCEPT_LANGUAGE="fr")
    sending.send_due()
    assert [each.extra_headers["Content-Language"] for each in mail.outbox] == ["de", "de"]
    assert "Passwort" in mail.outbox[1].body


@pytest.mark.parametrize(
    ("name", "suggested"),
    [("Jürgen", "Juergen"), ("Ju\u0308rgen", "Juergen"), ("Éloïse", "Eloise")],
)
def test_a_name_with_other_letters_is_refused_with_a_suggestion(client, name, suggested):
    page = sign_up(client, name).text
    assert "letters that look the same" in page
    assert f"“{suggested}”" in page


def test_the_board_speaks_german_and_times_are_the_browsers(visit):
    page = visit(locale="de-DE", timezone_id="Asia/Tokyo")
    page.goto("/daily/")
    expect(page.locator("main time").first).to_contain_text("09:00")
    page.goto("/play/?deal=1")
    Board(page).root.locator("[name=move]").fill("a1")
    page.keyboard.press("Enter")
    expect(page.locator("[data-part=notice]")).to_contain_text("Zelle a ist leer")
    page.get_by_role("button", name="Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
