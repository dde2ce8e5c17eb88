import json

import pytest
from playwright.sync_api import expect

from common.models import TopicChange
from community.models import Comment
from community.services import members, teams
from games.tests.solutions import SOLUTION
from games.tests.tables import practice
from moderation.models import Case
from moderation.tests.helpers import ModeratorClient, inbox, make_moderator
from players.accounts.deletion import delete_account
from tests.cast import client_of, make_player

pytestmark = pytest.mark.usefixtures("sectors", "clock")
DEAL, MOVES = "/games/5/comments/", "3a 4b 57 6h 2c"


def say(player, text, url=DEAL, **options):
    return client_of(player).post(url, {"text": text}, **options)


def test_a_comment_is_shown_announced_and_published(player, client):
    assert say(player, "Nice\r\n\r\n\r\n\u202edeal").url == "/games/5/#comments"
    assert "Nice\n\ndeal" in client.get("/games/5/").text
    assert TopicChange.objects.filter(topic="comments:deal:5").exists()
    [item] = client.get("/api/v1/games/5/comments").json()["items"]
    assert (item["author"], item["text"]) == ("ada", "Nice\n\ndeal")


def test_the_limit_counts_a_line_break_once(player):
    assert say(player, "x\r\n" * 499 + "xx").status_code == 302
    assert "at most 1000" in say(player, "y" * 1001).text


def test_moves_are_refused_only_on_a_contested_deal_and_nothing_typed_is_lost(player):
    refused = say(player, f"Mine: {MOVES}", headers={"HX-Request": "true"})
    assert "still being played for" in refused.text
    assert f"Mine: {MOVES}</textarea>" in refused.text
    assert say(player, f"On #5: {MOVES}", "/games/50000/comments/").status_code == 200
    assert say(player, MOVES, "/games/50000/comments/").status_code == 302
    mine = Comment.objects.create(thread="deal:5", author=player, text="Hm.")
    assert "still being played for" in say(player, MOVES, mine.get_absolute_url()).text


def test_only_a_replay_that_readers_may_see_can_be_pointed_at(player, client):
    public = practice(player, "1a", deal=50_000)
    address = f"http://testserver/replays/{public.pk}/?move=1"
    assert "private" in say(player, f"Look: {address}").text
    public.status = "closed"
    public.save()
    say(player, f"Look: {address}.")
    assert '?move=1">▶ Replay, move 1</a>.' in client.get(DEAL).text
    assert "private" in say(player, f"/replays/{practice(player, SOLUTION).pk}/").text


def test_a_new_account_posts_no_link_and_fewer_comments(player, clock, limit):
    limit("new_comment", 1)
    assert "first 48 hours" in say(player, "See https://example.org").text
    assert [say(player, text).status_code for text in "ab"] == [302, 429]
    clock.wait(days=2)
    assert [say(player, text).status_code for text in ("https://example.org", "c")] == [302, 302]


def test_it_can_be_edited_for_ten_minutes_and_deleted_at_any_time(player, rival, clock):
    say(player, "First @rival")
    url = Comment.objects.get().get_absolute_url()
    say(player, "Second @Rival", url)
    clock.wait(600)
    assert "first ten minutes" in say(player, "Third", url).text
    assert Comment.objects.get().text == "Second @Rival"
    assert inbox(rival) == ["ada mentioned you in a comment."]
    client_of(player).post(f"{url}delete/")
    assert (Comment.objects.count(), rival.notifications.get().url) == (0, "")


def test_blocking_hides_comments_and_stops_mentions_and_challenges(player, rival, client):
    client_of(rival).post("/blocked/ada/")
    say(player, "Hello @rival")
    assert "Hello" in client.get(DEAL).text
    assert "Hello" not in client_of(rival).get(DEAL).text
    challenge = client_of(player).post(
        "/club/players/rival/challenge/", {"best_of": 1}, follow=True
    )
    assert "take challenges from you" in challenge.text
    assert inbox(rival) == []


def test_a_teams_board_is_for_members_and_its_leaders_moderate_it(player, rival):
    team, outsider = teams.create(player, "Owls"), make_player("outsider")
    members.join(team, rival)
    board = f"/teams/{team.pk}/comments/"
    say(rival, "Old news, @outsider", board)
    first = Comment.objects.get().get_absolute_url()
    say(rival, "Fresh news", board)
    client_of(player).post(f"{first}pin/")
    page = client_of(rival).get(team.get_absolute_url()).text
    assert page.index("Old news") < page.index("Fresh news")
    assert "news" not in client_of(outsider).get(team.get_absolute_url()).text
    assert inbox(outsider) == []
    client_of(player).post(f"{first}delete/")
    assert Comment.objects.count() == 1


def test_a_racer_can_mute_the_table(club, player, rival):
    table = club.table(player, rival).get_absolute_url()
    client_of(player).post(f"{table}mute/")
    say(rival, "Too slow, @ada", f"{table}comments/")
    assert "Too slow" not in client_of(player).get(table).text
    assert "Too slow" in client_of(rival).get(table).text
    assert not player.notifications.filter(kind="mentioned").exists()


def test_a_report_keeps_the_words_and_hiding_upholds_it(player, rival, client, clock):
    say(player, "Rude words")
    comment, umpire = Comment.objects.get(), ModeratorClient(make_moderator("umpire"))
    client_of(rival).post(f"/report/comment/{comment.pk}/", {"kind": "offensive"})
    say(player, "Kind words", comment.get_absolute_url())
    assert "Rude words" in umpire.read(Case.objects.get())
    umpire.rule(comment, "hide")
    assert Case.objects.get().state == "upheld"
    assert "Kind words" not in client.get(DEAL).text + client.get(comment.get_absolute_url()).text
    umpire.rule(player, "mute", hours=2)
    assert "muted you until" in say(player, "But").text
    clock.wait(7200)
    assert say(player, "But").status_code == 302


def test_an_operator_can_turn_comments_off(player, client, settings):
    say(player, "Hello")
    settings.FREECELL_COMMENTS = False
    assert "comment" not in client.get("/games/5/").text.lower()
    assert (
        say(player, "Again").status_code
        == client.get("/api/v1/games/5/comments").status_code
        == 404
    )


def test_comments_are_exported_and_go_with_the_account(player):
    say(player, "Hello")
    exported = json.loads(client_of(player).get("/accounts/export/").getvalue())
    assert [each["text"] for each in exported["comments"]] == ["Hello"]
    delete_account(player)
    assert not Comment.objects.exists()


def test_a_comment_is_posted_and_arrives_with_no_reload(visit, player, rival):
    writer, reader = visit(player), visit(rival)
    for page in (writer, reader):
        page.goto("/games/5/")
    reader.get_by_label("Your comment").fill("Half a thought")
    writer.get_by_label("Your comment").fill("The QH is in the way")
    writer.get_by_role("button", name="Post", exact=True).click()
    for page in (writer, reader):
        expect(page.locator(".comments").get_by_role("img", name="queen of hearts")).to_be_visible()
    expect(writer.get_by_label("Your comment")).to_have_value("")
    expect(reader.get_by_label("Your comment")).to_have_value("Half a thought")
