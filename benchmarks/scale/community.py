"""100,000 comments and 100 teams for each step of scale, with one full team and its league."""

import random
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.scale.synthetic import insert
from community.models import Comment, League, Membership, Role, Team, TeamEvent
from events.models import Entry, Event
from players.models import Follow, Player
from ratings.championship.selectors import rating_list

MEMBERS, FOLLOWED, LEAGUE_EVENTS, LEAGUE_PLAYERS = 5000, 500, 10, 200
TEXT = "I left the QH where it was, as in #617, and still needed a third cell near the end."


def fill(scale):
    rng, now, viewer = random.Random(scale), timezone.now(), rating_list()[100]
    others = list(Player.objects.exclude(pk=viewer.pk).values_list("pk", flat=True))
    with transaction.atomic():
        team, *_ = Team.objects.bulk_create(
            Team(name=f"Team {number}", folded_name=f"team{number}", invitation_key="key")
            for number in range(100 * scale)
        )
        members = [viewer.pk, *rng.sample(others, MEMBERS - 1)]
        Membership.objects.bulk_create(
            Membership(team=team, player_id=pk, role=Role.MEMBER) for pk in members
        )
        Team.objects.filter(pk=team.pk).update(member_count=MEMBERS)
        Follow.objects.bulk_create(
            Follow(follower=viewer, followed_id=pk) for pk in rng.sample(others, FOLLOWED)
        )
        _league(team, members, rng, now)
        at = connection.ops.adapt_datetimefield_value(now)

        def comment(number):
            deal = 1 + int(rng.random() ** 2 * 3200 * scale)
            thread = f"team:{team.pk}" if number % 100 == 0 else f"deal:{deal}"
            return thread, rng.choice(others), TEXT, "[]", at, False

        columns = ("thread", "author_id", "text", "mentions", "created_at", "is_pinned")
        insert(Comment, columns, map(comment, range(100_000 * scale)))


def _league(team, members, rng, now):
    league = League.objects.create(team=team, name="League")
    for week in range(1, LEAGUE_EVENTS + 1):
        end = now - timedelta(weeks=week)
        times = {"starts_at": end - timedelta(hours=1), "ends_at": end, "closed_at": end}
        terms = {"deal_count": 5, "scoring": "race", "visibility": "members"}
        event = Event.objects.create(name=f"Week {week}", host_id=members[0], **terms, **times)
        TeamEvent.objects.create(event=event, team=team, league=league)
        field = enumerate(rng.sample(members, LEAGUE_PLAYERS), 1)
        Entry.objects.bulk_create(
            Entry(event=event, player_id=pk, wins=1, time_ms=place, place=place)
            for place, pk in field
        )
