from datetime import timedelta

import pytest

from community.models import League, Role, Team
from community.selectors.teams import league_table, role_in
from community.services import members, teams
from events.models import Event
from events.services import entering
from events.tests import helpers as events
from moderation.tests.helpers import ModeratorClient, inbox, make_moderator
from players.accounts import following
from players.accounts.deletion import delete_account
from ratings.championship import services as standings
from sectors.tests.wins import post
from streaks.models import StreakRecord
from tests.cast import client_of, make_player, together

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def team(player):
    return teams.create(player, "Night Owls")


def do(player, team, tail, **fields):
    return client_of(player).post(f"/teams/{team.pk}/{tail}/", fields, follow=True).text


def test_a_name_takes_any_script_and_is_taken_once(player, rival, client):
    client_of(player).post("/teams/new/", {"name": "Straße 夜"})
    assert (
        "has that name"
        in client_of(rival).post("/teams/new/", {"name": "ＳＴＲＡＳＳＥ\u200b夜"}).text
    )
    assert "Straße 夜" in client.get("/teams/", {"q": "strasse"}).text


def test_by_request_a_leader_answers_unless_they_come_by_the_link(
    player, rival, team, django_capture_on_commit_callbacks
):
    teams.change(team, team.name, "", by_request=True)
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(2):
            do(rival, team, "join", invite="wrong")
    assert inbox(player) == ["rival asks to join “Night Owls”."]
    do(player, team, "members/rival", action="accept")
    assert inbox(rival) == ["Your request to join “Night Owls” was accepted."]
    early, late = make_player("early"), make_player("late")
    do(early, team, "join", invite=team.invitation_key)
    do(player, team, "invitation", old=team.invitation_key)
    do(late, team, "join", invite=team.invitation_key)
    assert [role_in(team.pk, each) for each in (early, late)] == [Role.MEMBER, Role.REQUESTED]
    assert Team.objects.get().member_count == 3


def test_one_who_was_removed_can_only_ask_even_with_the_link(player, rival, team):
    members.join(team, rival)
    members.act(team, player, rival, "remove")
    for _ in range(2):
        assert members.join(team, rival, team.invitation_key) == Role.REQUESTED
        members.leave(team, rival)


def test_the_owner_hands_over_before_leaving_and_the_last_member_closes_it(player, rival, team):
    members.join(team, rival)
    assert "Hand the team over" in do(player, team, "leave")
    do(player, team, "members/rival", action="hand_over")
    assert "no longer have the right" in do(player, team, "members/rival", action="demote")
    do(player, team, "leave")
    do(rival, team, "leave")
    assert Team.objects.get().closed_at


def test_a_deleted_owners_team_goes_to_a_leader(player, rival, team):
    first = make_player("first")
    for each in (first, rival):
        members.join(team, each)
    members.act(team, player, rival, "promote")
    delete_account(player)
    assert (role_in(team.pk, rival), Team.objects.get().member_count) == (Role.OWNER, 2)


def test_a_player_is_in_at_most_twenty_teams(player, rival, team):
    for number in range(20):
        teams.create(rival, f"Team {number}")
    assert "at most 20 teams" in do(rival, team, "join")


def test_a_team_never_gets_too_full(transactional_db, team, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 3)
    clients = [client_of(make_player(f"p{number}")) for number in range(5)]
    together([lambda each=each: each.post(f"/teams/{team.pk}/join/") for each in clients])
    assert Team.objects.get().member_count == team.memberships.count() == 3


def test_its_events_are_for_members_only(player, rival, team, client, clock):
    events.stock(1)
    start = f"{clock.now + timedelta(hours=1):%Y-%m-%d %H:%M}"
    form = {"name": "Owl cup", "starts_at": start, "minutes": 30, "deals": 1, "scoring": "race"}
    form["audience"] = f"team:{team.pk}"
    assert "valid choice" in client_of(rival).post("/events/new/", form).text
    page = client_of(player).post("/events/new/", form).url
    assert client_of(rival).get(page).status_code == 404
    assert client.get(f"/api/v1{page}".rstrip("/")).status_code == 404
    members.join(team, rival)
    for address in (page, "/events/", team.get_absolute_url()):
        assert "Owl cup" in client_of(rival).get(address).text
    members.leave(team, rival)
    assert client_of(rival).get(f"{page}comments/").status_code == 404
    ModeratorClient(make_moderator("umpire")).rule(team, "close")
    assert Event.objects.get().status == "cancelled"


def test_a_league_gives_a_point_for_a_win_and_one_for_each_player_below(player, rival, team, clock):
    league, third = teams.save_league(League(team=team), "Winter"), make_player("third")
    terms = {"visibility": "members", "audience": f"league:{league.pk}"}
    events.finished(player, [player, rival, third], **terms)
    second = events.finished(player, [rival], **terms)
    second.entries.create(player=third)  # Who won nothing, and is ranked below.
    events.finished(player, [third])
    table = [(row.username, row.points) for row in league_table(league)]
    assert table == [("rival", 4), ("ada", 3), ("third", 1)]


@pytest.mark.parametrize("address", ["/ratings/", "/seasons/", "/streaks/", "/club/ratings/"])
def test_a_ranked_list_can_be_narrowed(sectors, club, player, rival, team, address):
    friend = make_player("friend")
    members.join(team, rival)
    following.follow(player, friend)
    club.duel(rival, friend)
    for deal, each in enumerate((rival, friend), 1):
        post(each, deal, 4)
        StreakRecord.objects.create(player=each, columns=8, cells=4, best=1)
    standings.update_standings()

    def listed(among):
        page = client_of(player).get(address, {"among": among}).text
        return [name for name in ("rival", "friend") if f'href="/players/{name}/"' in page]

    assert listed("") == ["rival", "friend"]
    assert (listed(team.circle_key), listed("following")) == (["rival"], ["friend"])


def test_a_teams_event_is_run_by_its_present_leaders_and_loses_those_who_leave(player, rival, team):
    event = events.coming(player, visibility="members", audience=f"team:{team.pk}")
    members.join(team, rival)
    entering.join(event, player)
    members.act(team, player, rival, "hand_over")
    members.act(team, rival, player, "demote")
    assert client_of(player).post(f"/events/{event.pk}/cancel/").status_code == 403
    members.act(team, rival, player, "remove")
    assert not event.entries.exists()
    said = client_of(player).post(f"/teams/{team.pk}/comments/", headers={"HX-Request": "true"})
    assert said.text.endswith("only for members who are logged in.")
    client_of(rival).post(f"/events/{event.pk}/cancel/")
    assert Event.objects.get().status == "cancelled"


def test_a_name_that_a_moderator_gave_stays(player, team):
    ModeratorClient(make_moderator("umpire")).rule(team, "rename", name="Team one")
    do(player, team, "edit", name="Night Owls", description="Hoot.")
    assert Team.objects.values_list("name", "description").get() == ("Team one", "Hoot.")
