"""The banner that a seated player sees on every page but their table's."""

import re
from importlib import import_module
from itertools import count
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.template import RequestContext, Template
from django.template.loader import render_to_string
from django.test import Client, RequestFactory

from players.models import Player
from tests.cast import client_of, make_player
from tournaments.hooks import ClubMaintenance
from tournaments.services import racing, seat_flags, seating
from tournaments.tests.club import racer_of, words


def banner(client, address="/learn/"):
    found = re.search(r'<aside id="club-banner".*?</aside>', client.get(address).text, re.DOTALL)
    return found and words(found[0])


@pytest.mark.parametrize("address", ["/", "/club/", "/players/ada/", "/play/?deal=1", "/nowhere/"])
def test_a_ready_check_is_on_every_page_of_its_players_alone(
    club, sectors, client, player, rival, address
):
    club.table(player, rival)
    club.wait(15)
    expected = "Your match is ready. Answer within 0:45 , or you forfeit it. I'm ready"
    assert banner(client_of(player), address) == expected
    assert banner(client, address) is banner(client_of(make_player("other")), address) is None


def test_the_next_check_can_be_answered_from_the_replays_without_a_script(club, player, rival):
    table = club.table(player, rival, best_of=3)
    replays = club.frame(player, rival).get_absolute_url()
    client = Client(enforce_csrf_checks=True)
    client.cookies = client_of(player).cookies
    form = r'action="([^"]+/ready/)">\s*<input [^>]*value="(\w+)"'
    action, token = re.search(form, client.get(replays).text).groups()
    assert client.post(action, {"csrfmiddlewaretoken": token}).url == table.get_absolute_url()
    assert racer_of(player).is_ready


def test_it_follows_the_seat_from_waiting_to_the_end(club, player, rival):
    client, table = client_of(player), seating.open_table(player, 2, 1)

    def polled():
        return banner(client, "/club/banner/")

    assert not banner(client)
    assert not polled()
    seating.sit(rival, table.pk)
    assert banner(client, table.get_absolute_url()) is None
    racing.declare_ready(racer_of(player))
    assert "Your opponent has 1:00 left" in polled()
    racing.declare_ready(racer_of(rival))
    assert polled() == "Your frame starts in 0:05 . Go to the table"
    club.wait(5)
    assert polled() == "Your frame is on. It ends in 10:00 . Back to the race"
    racing.resign(racer_of(rival))
    assert client.get("/club/banner/").status_code == 204


def test_a_check_that_has_run_out_has_no_button(club, player, rival):
    club.table(player, rival)
    club.wait(60)
    assert "has run out. Go to the table" in banner(client_of(player))


def test_only_a_player_who_has_sat_down_lately_costs_a_query(
    club, player, rival, django_assert_num_queries
):
    def shown(viewer, queries):
        request = RequestFactory().get("/")
        request.user = Player.objects.get(pk=viewer.pk)
        with django_assert_num_queries(queries):
            Template("{% load alerts %}{% alerts %}").render(RequestContext(request))
        return request.user.may_have_club_seat

    assert not shown(player, 0)
    seating.open_table(player, 2, 1)
    seating.open_table(rival, 2, 1)
    seating.leave(player)
    assert shown(player, 2)
    ClubMaintenance().prune(club.now)
    assert not shown(player, 0)
    assert shown(rival, 2)


def test_sitting_down_during_the_clean_up_keeps_the_banner(club, player):
    seating.open_table(player, 2, 1)
    seating.leave(player)
    queries = count()

    def sit_down_after_the_first_query(execute, *arguments):
        if next(queries) == 1:
            seating.open_table(player, 2, 1)
        return execute(*arguments)

    with connection.execute_wrapper(sit_down_after_the_first_query):
        seat_flags.clear_unused_flags()
    assert Player.objects.get().may_have_club_seat


def test_upgrading_keeps_the_banner_of_a_seated_player(club, player, rival):
    seating.open_table(player, 2, 1)
    Player.objects.update(may_have_club_seat=False)
    migration = import_module("tournaments.migrations.0004_flag_seated_players")
    migration.flag(apps, SimpleNamespace(connection=connection))
    assert list(Player.objects.filter(may_have_club_seat=True)) == [player]


def test_a_page_with_no_request_or_no_user_asks_the_database_nothing():
    for request in (None, RequestFactory().get("/")):
        assert "club-banner" not in render_to_string("ops/error.html", {"status": 500}, request)
