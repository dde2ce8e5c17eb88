from datetime import UTC, datetime, timedelta

import icalendar
import pytest

from events.models import Event, Schedule
from events.services import closing, entering, schedules
from events.tests.helpers import coming, open_deal, running, send, solution_of, stock, win
from games.models import PooledDeal
from games.services import pools
from moderation.tests.helpers import ModeratorClient, make_moderator
from players.accounts.deletion import delete_account
from tests.cast import client_of

pytestmark = pytest.mark.usefixtures("db", "clock")


def form(clock, **more):
    start = f"{clock.now + timedelta(hours=2):%Y-%m-%dT%H:%M}"
    return {"name": "Cup", "starts_at": start, "minutes": 30, "deals": 2, "scoring": "race", **more}


def told(player):
    return [each.worded(actor="") for each in player.notifications.order_by("pk")]


def test_five_fields_make_a_public_event_whose_deals_are_secured(player, clock):
    stock(3)
    response = client_of(player).post("/events/new/", form(clock, name=" A\u202e  cup "))
    event = Event.objects.get()
    assert response["Location"] == f"/events/{event.pk}/"
    assert (event.name, event.visibility, str(event.variant)) == ("A cup", "public", "8×4")
    assert (event.deals.count(), PooledDeal.objects.count()) == (2, 1)


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("name", "\u200b \u3164", "required"),
        ("name", "x" * 61, "at most 60"),
        ("minutes", 9, "10"),
        ("minutes", 10_081, "10080"),
        ("deals", 49, "48"),
        ("starts_at", "2020-01-01T10:00", "has passed"),
        ("starts_at", "2999-01-01T10:00", "90 days"),
        ("starts_at", "Saturday", "such as"),
        ("audience", "team:1", "valid choice"),
    ],
)
def test_a_wrong_field_is_named(player, clock, field, value, reason):
    response = client_of(player).post("/events/new/", form(clock, **{field: value}))
    assert reason in response.context["form"].errors[field][0]
    assert not Event.objects.exists()


def test_the_start_is_read_in_the_zone_that_the_form_named(player, clock):
    stock(2)
    client, day = client_of(player), clock.now.date() + timedelta(days=2)
    client.cookies["zone"] = "America/New_York"
    client.post("/events/new/", form(clock, starts_at=f"{day} 19:00", zone="Asia/Tokyo"))
    event = Event.objects.get()
    assert event.starts_at == datetime(day.year, day.month, day.day, 10, tzinfo=UTC)
    client.cookies["zone"] = "Asia/Kolkata"
    assert "15:30 IST" in client.get("/events/").text
    client.cookies["zone"] = "../../etc/passwd"
    assert "10:00 UTC" in client.get("/events/").text


@pytest.mark.parametrize("start", ["2030-03-31T02:30", "2030-10-27T02:30"])
def test_a_start_that_the_clocks_skip_or_repeat_is_refused(player, clock, start):
    fields = form(clock, starts_at=start, zone="Europe/Berlin")
    assert "The clocks change then" in client_of(player).post("/events/new/", fields).text


def test_a_variant_with_too_few_winnable_deals_is_refused(player, clock, monkeypatch):
    monkeypatch.setattr(pools, "SECONDS_TO_SECURE", 0)
    monkeypatch.setattr(pools, "POSITIONS_PER_REQUEST", 1)
    PooledDeal.objects.create(
        columns=4, cells=1, deck=coming(player).deals.first().layout, solution="1a"
    )
    response = client_of(player).post("/events/new/", form(clock, columns=4, cells=1))
    assert "Too few 4×1 deals can be won: we could prove only 1" in response.text
    assert PooledDeal.objects.filter(columns=4).count() == 1


def test_a_sixth_coming_event_is_refused(player, clock):
    for _ in range(5):
        coming(player, deal_count=1)
    assert "5 events coming up" in client_of(player).post("/events/new/", form(clock)).text


def test_a_change_tells_the_entrants_and_ends_with_the_start(
    player, rival, clock, django_capture_on_commit_callbacks
):
    event = coming(player)
    entering.join(event, rival)
    stock(3)
    with django_capture_on_commit_callbacks(execute=True):
        client_of(player).post(f"/events/{event.pk}/edit/", form(clock, deals=3))
    assert (event.deals.count(), PooledDeal.objects.count()) == (3, 2)
    assert "has a new start" in told(rival)[0]
    clock.wait(7200)
    assert (
        "has started"
        in client_of(player).post(f"/events/{event.pk}/edit/", form(clock), follow=True).text
    )
    client_of(player).post(f"/events/{event.pk}/cancel/")
    assert Event.objects.get().status == "running"


def test_cancelling_returns_the_deals_and_sends_no_reminder(
    player, rival, clock, django_capture_on_commit_callbacks
):
    event = coming(player, name="Cup")
    entering.join(event, rival)
    with django_capture_on_commit_callbacks(execute=True):
        client_of(player).post(f"/events/{event.pk}/cancel/")
    clock.wait(3300)
    entering.send_reminders()
    assert told(rival) == ["“Cup” has been cancelled."]
    assert PooledDeal.objects.count() == 2


def test_the_reminder_comes_once_ten_minutes_before(player, rival, clock):
    entering.join(coming(player), rival)
    for seconds, count in ((2999, 0), (1, 1), (5, 1)):
        clock.wait(seconds)
        entering.send_reminders()
        assert len(told(rival)) == count


def test_the_calendar_file_keeps_a_name_as_text(player, client):
    event = coming(player, name="Cup; with, END:VEVENT")
    [entry] = icalendar.Calendar.from_ical(
        client.get(f"/events/{event.pk}/calendar.ics").content
    ).events
    assert (entry["summary"], entry.start, entry.end) == (
        event.name,
        event.starts_at,
        event.ends_at,
    )


def test_a_removed_player_is_out_for_good(player, rival, client):
    event = running(player)
    win(event, rival)
    open_deal(event, rival, 2)
    client_of(player).post(f"/events/{event.pk}/players/rival/remove/")
    assert client.get(f"/api/v1/events/{event.pk}").json()["standings"] == []
    assert send(event, rival, solution_of(event, 2), 2).json()["status"] == "closed"
    assert "has removed you" in client_of(rival).post(f"/events/{event.pk}/join/", follow=True).text
    assert event.entries.get().is_removed


def test_an_event_by_link_needs_its_key_until_one_has_joined(player, rival, client):
    event = coming(player, visibility="link")
    page, as_rival = f"/events/{event.pk}/", client_of(rival)
    for address in (page, f"{page}?key=wrong", f"{page}calendar.ics", f"/api/v1/events/{event.pk}"):
        assert as_rival.get(address).status_code == 404
    assert event.name not in as_rival.get("/events/").text + client.get("/api/v1/events").text
    assert client.get(f"/api/v1/events/{event.pk}{event.query}").status_code == 200
    assert as_rival.post(f"{page}join/").status_code == 404
    as_rival.post(f"{page}join/{event.query}")
    assert event.name in as_rival.get(page).text


def test_deleting_an_account_cancels_what_it_would_have_hosted(player):
    event = coming(player)
    delete_account(player)
    assert Event.objects.get(pk=event.pk).status == "cancelled"


def test_the_sites_own_event_comes_again_and_leaves_no_trace_if_nobody_joined(clock, client):
    Schedule.objects.all().delete()
    terms = {"name": "Noon", "time": "12:00", "minutes": 30, "deals": 2, "scoring": "race"}
    stock(4)
    ModeratorClient(make_moderator("umpire")).rule(Schedule, "add", **terms)
    for _ in range(2):
        schedules.make_next_events()
    first = Event.objects.get()
    assert first.starts_at == clock.now.replace(hour=12)
    assert "Noon" in client.get("/").text
    clock.now = first.ends_at + closing.GRACE
    assert "Noon" not in client.get("/events/").text
    closing.close_all_due()
    schedules.make_next_events()
    assert Event.objects.get().starts_at == first.starts_at + timedelta(days=1)
    assert PooledDeal.objects.count() == 2
