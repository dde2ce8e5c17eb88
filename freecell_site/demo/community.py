"""A team with a league, some talk, and a past season."""

from datetime import timedelta
from io import StringIO

from django.core.management import call_command
from django.utils import timezone

from community.models import League
from community.models.season import start_of, this_month
from community.services import comments, members, teams
from community.threads import DealThread, TeamThread
from freecell_site.demo.events import hold
from players.models import Player
from sectors.models import Post

TEAM = "The Simulated Seven"


def form_a_team(players: list[Player]) -> None:
    if teams.named(TEAM):
        return
    owner, *others = field = players[2:9]
    team = teams.create(owner, TEAM, "A simulated team. Join it to see its board and its league.")
    for player in others:
        members.join(team, player)
    members.act(team, owner, others[0], "promote")
    league = teams.save_league(League(team=team), "Simulated winter league")
    for days, order in ((9, field[:5]), (2, field[:1:-1])):
        start = timezone.now() - timedelta(days=days)
        name = f"Simulated league night {1 + (days == 2)}"
        hold(owner, order, name, start, timedelta(hours=1), f"league:{league.pk}")
    board = TeamThread(team)
    welcome = comments.write(board, owner, "Welcome. These comments are simulated, like us.")
    comments.set_pinned(welcome, True)
    comments.write(board, others[1], f"@{owner.username} have you tried #617 yet?")
    comments.write(DealThread(617), owner, "A simulated comment: the 7D and the QH are in the way.")


def hold_a_season(players: list[Player]) -> None:
    """Half of the posts are dated back, so that last month has a table and trophies."""
    middle = Post.objects.order_by("pk")[Post.objects.count() // 2]
    earlier = Post.objects.filter(pk__lt=middle.pk)
    earlier.update(created_at=start_of(this_month()) - timedelta(days=3))
    call_command("rebuild_standings", stdout=StringIO(), stderr=StringIO())
