"""Every route, by GET and by POST, as each kind of visitor. `tests.routes` says what to expect."""

from collections import defaultdict
from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.messages import WARNING, get_messages
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, is_valid_path, path

from common.models import TopicChange
from tests import world
from tests.database import rows_written
from tests.routes import LOGIN, ROLES, ROWS, Row

REFUSALS = (LOGIN, 403, 404, 405)
# A change may be announced twice.
MODELS = [model for model in apps.get_models() if model is not TopicChange]
# The first two read no cookie, and the last checks the form's origin.
WITH_NO_TOKEN = ("/api/", "/accounts/unsubscribe/", "/language/")
# What some rulings ask for besides a reason.
FURTHER_FIELDS = {
    **{"days": 7, "name": "renamed", "text": "A notice.", "number": 9, "kind": "general"},
    **{"lowest_rank": 0, "highest_rank": 4, "time": "12:00", "minutes": 30, "deals": 2},
    **{"scoring": "race", "hours": 1},
}


def routes_in(patterns, start=""):
    for pattern in patterns:
        route = start + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes_in(pattern.url_patterns, route)
        else:
            yield route


def unknown_routes(patterns):
    day, link = "2030-05-17", "/accounts/reset/MQ/token/"
    ids = defaultdict(lambda: 1, today=day, yesterday=day, reset_link=link, month=day[:7])
    matches = {row: is_valid_path(urlsplit(row.format_map(ids)).path) for row, *_ in ROWS}
    stale = [address for address, match in matches.items() if not match]
    assert not stale, "These rows of tests/routes.py lead nowhere."
    return set(routes_in(patterns)) - {match.route for match in matches.values()}


def test_every_route_has_a_row():
    assert not unknown_routes(get_resolver().url_patterns), "Add these to tests/routes.py."


def test_a_new_route_is_noticed():
    assert unknown_routes([path("back-door/", print)]) == {"back-door/"}


def filled(site, row):
    return {name: str(value).format_map(site.ids) for name, value in (row.data or {}).items()}


def request(site, client, role, method, row):
    """The response and how many rows it wrote, which are then taken back."""
    client.cookies = deepcopy(site.cookies[role])
    address = row.address.format_map(site.ids)
    with transaction.atomic():
        before = rows_written()
        response = getattr(client, method)(address, filled(site, row) if method == "post" else None)
        body = response.getvalue().decode(errors="replace")
        written = rows_written() - before
        transaction.set_rollback(True)
    return response, body, written


def faults_of(site, client, role, method, row):
    response, body, writes = request(site, client, role, method, row)
    expected = getattr(row, method)[role]
    outcome = response.get("Location", response.status_code)
    if isinstance(expected, str):
        if not str(outcome).startswith(expected.format_map(site.ids)):
            yield f"gave {outcome}, not a redirect to {expected}"
        elif expected != LOGIN and outcome.startswith(LOGIN):
            yield "asked for a login"
    elif outcome != expected:
        yield f"gave {outcome}, not {expected}"
    if expected in REFUSALS and writes:
        yield f"refused, yet wrote {writes} rows"
    email, moves = site.secrets
    if (email in body and role != "player") or (
        moves in body and role not in ("player", "moderator")
    ):
        yield "showed something private"
    if world.MARKUP in body and "html" in response["Content-Type"]:
        yield "let typed markup through"


@pytest.fixture
def site(db, time_machine, settings):
    # A refusal may write to the session, so that is kept out of the database.
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
    return world.build(time_machine)


def test_each_visitor_gets_what_the_table_says(site, client):
    faults = [
        f"{method.upper()} {row.address} as {role}: {fault}"
        for row in ROWS
        for method in ("get", "post")
        for role in ROLES
        for fault in faults_of(site, client, role, method, row)
    ]
    assert not faults, "\n".join(faults)
    # What was looked for is there to be found.
    own = request(site, client, "player", "get", Row("/accounts/export/"))[1]
    assert all(each in own for each in (*site.secrets, world.MARKUP))


def twice(site, client, role, row):
    """For each of two like POSTs: where it led, what it complained of, and the rows there were."""
    address, cookies, results = row.address.format_map(site.ids), site.cookies[role], []
    with transaction.atomic():
        data = filled(site, row)
        client.cookies = deepcopy(cookies)
        if address.startswith("/admin/"):
            data = {**data, **FURTHER_FIELDS}
            preview = client.post(address, data).context or {}
            data["confirm"] = preview.get("confirm_token") or ""
        for _ in range(2):
            client.cookies = deepcopy(cookies)
            response = client.post(address, data)
            messages = get_messages(response.wsgi_request)
            complaints = [str(each) for each in messages if each.level >= WARNING]
            rows = {each: each._base_manager.count() for each in MODELS}
            results.append((response.get("Location", response.status_code), complaints, rows))
        transaction.set_rollback(True)
    return results


def test_every_post_sent_twice_is_done_once(site, client):
    """Forms that log in or out are in `players.tests.test_second_click` too."""
    faults = []
    for row in ROWS:
        for role in ("player", "other", "moderator"):
            if row.post[role] in REFUSALS or (role == "moderator") != ("/admin/" in row.address):
                continue
            (*first, before), (*second, after) = twice(site, client, role, row)
            added = [each.__name__ for each in before if before[each] != after[each]]
            if first != second or added:
                faults.append(f"{row.address} as {role}: {first}, then {second}, adding {added}")
    assert not faults, "\n".join(faults)


def test_whatever_a_guest_can_get_answers_head_too(site, client):
    refusing = [
        row.address
        for row in ROWS
        if row.get["guest"] == 200
        and request(site, client, "guest", "head", row)[0].status_code != 200
    ]
    assert not refusing


def test_no_post_without_a_csrf_token_changes_anything(site):
    client = Client(enforce_csrf_checks=True)
    for row in ROWS:
        role = "moderator" if row.address.startswith("/admin/") else "player"
        response, _, writes = request(site, client, role, "post", row)
        if not row.address.startswith(WITH_NO_TOKEN):
            assert (response.status_code in (403, 405), writes) == (True, 0), row.address
