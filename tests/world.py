"""A small site with one of everything, for the tests that visit every route."""

import random
from datetime import time, timedelta
from http.cookies import SimpleCookie
from types import SimpleNamespace
from unittest import mock

from django.utils import timezone

from community.models import League
from community.services import comments, members, teams
from community.threads import DealThread, TeamThread
from daily import services as daily
from daily.models import Daily
from events.models import Schedule
from events.services import entering
from events.tests import helpers as events
from games.hints import questions
from games.models import PooledDeal, SavedLine
from games.rules import score
from games.rules.deals import CLASSIC, numbered_deck, write_deck
from games.services import plays
from games.solver import quick_search
from imports.files import File
from imports.services import collections, work
from moderation.flags import sweep
from moderation.models import AuditEntry, Case, Notice
from moderation.services import cases
from moderation.tests.helpers import ModeratorClient, make_moderator
from ops import heartbeats
from players.accounts import following
from players.accounts.reset import one_time_path
from players.identity import Owner
from players.mail import addresses
from ratings.championship import services as standings
from sectors.services import pars, submissions
from sectors.services.openings import open_first_sectors
from sectors.services.posting import post_win
from sectors.tests.wins import AT_PAR, post
from streaks import services as results
from streaks.tests.helpers import EASY_DEAL, play_streak, solution, stock
from study import reviewing
from study.models import Review
from study.services import puzzles
from study.tests.helpers import lose, run_the_worker, stock_puzzles
from tests.cast import client_of, make_player
from tournaments.services import seating
from tournaments.tests.club import Club

# As wide as a name can be, with nowhere to break the line.
WIDE_NAME = "W" * 30
MARKUP = "<img src=x onerror=alert(1)>"


def build(time_machine):
    """`cookies` has each role's login, `ids` fills in addresses, and `secrets` are ada's own.

    The clock stands still, so that no deadline passes during a test.
    """
    club = Club(time_machine)
    open_first_sectors()
    ada = make_player("ada", email="ada@example.org", bio=f"{MARKUP} {'m' * 60}")
    rival, wide, banned = map(make_player, ("rival", WIDE_NAME, "outcast"))
    moderator = make_moderator("umpire")
    ids = {"ada": ada.pk, "wide": wide.pk}
    ids |= _championship(ada, rival, wide, banned)
    ids |= _club(club, ada, rival, wide)
    ids |= _classic(ada, wide)
    line = SavedLine.objects.get(play=ids["private_game"])
    ids |= {"tree": line.tree_id, "line": line.pk}
    ids |= _imports(ada)
    ids |= _study(ada)
    ids |= _events(ada, rival, wide, banned)
    ids |= _community(ada, rival, wide)
    following.follow(ada, wide)
    heartbeats.record("default")

    roles = {"player": ada, "other": rival, "banned": banned, "moderator": moderator}
    cookies = {"guest": SimpleCookie()} | {
        role: client_of(who).cookies for role, who in roles.items()
    }
    ids |= _moderation(ModeratorClient(moderator), ada, rival, wide, banned, ids["post"])
    ids["reset_link"] = one_time_path(make_player("forgetful"))
    secrets = [ada.email, ada.posts.get(pk=ids["post"]).solution[:40]]
    return SimpleNamespace(ids=ids, cookies=cookies, secrets=secrets)


def _won(play, moves):
    plays.record(play, plays.line_after(play, moves))
    return play


def _championship(ada, rival, wide, banned):
    dice = random.Random(1)
    for step in range(45):
        who = dice.choice([ada, ada, rival, wide, wide, banned])
        post(who, dice.randint(4, 30), dice.randint(2, 6), 150 - step)
        if step % 9 == 0:
            standings.update_standings()
    post(wide, 1, 4, 120)
    game = _won(plays.start(Owner(ada), "championship", CLASSIC, deal=1), AT_PAR[1])
    private = submissions.submit(game, ada).post
    public = post_win(wide, 3, score(3, AT_PAR[3]), "pasted").post
    pars.store(3, AT_PAR[3])
    standings.update_standings()
    return {"post": private.pk, "public_post": public.pk, "private_game": game.pk}


def _club(club, ada, rival, wide):
    over = club.duel(ada, wide)
    club.duel(wide, rival)
    racing = club.table(ada, wide)
    frame = club.start(ada, wide)
    host, *knockout = (make_player(f"member{number}") for number in range(5))
    return {
        "finished_table": over.table_id,
        "finished_frame": over.pk,
        "racing_table": racing.pk,
        "racing_frame": frame.pk,
        "racing_game": frame.racers.get(seat__player=ada).play_id,
        "knockout": club.table(*knockout).pk,
        "open_table": seating.open_table(host, 4, 1).pk,
    }


def _classic(ada, wide):
    PooledDeal.objects.all().delete()
    play_streak(ada, "WLW")
    play_streak(wide, "WW")
    stock()
    streak = results.open_game(Owner(ada), CLASSIC)
    stock()
    today = timezone.now().date()
    days = {"today": today, "yesterday": today - timedelta(days=1)}
    for day in days.values():
        deal = Daily.objects.create(day=day, layout=write_deck(numbered_deck(EASY_DEAL)))
        play = _won(plays.start(Owner(wide), "daily", CLASSIC, deck=deal.deck), solution())
        play.ended_at = deal.ends_at - timedelta(hours=20)
        daily.enter(deal, play)
    finished, practice = (
        plays.start(Owner(ada), "practice", CLASSIC, deal=EASY_DEAL) for _ in range(2)
    )
    advice = questions.ask(practice, "hint")
    questions.answer(advice.pk, lambda position, _: quick_search.search(position, 20_000))
    return days | {
        "streak": streak.pk,
        "public_game": _won(finished, solution()).pk,
        "advice": advice.pk,
    }


def _study(ada):
    tried, untried = stock_puzzles(2)
    puzzles.make_try(Owner(ada), tried, None)
    client_of(ada).post("/reviews/new/", {"source": f"replay:{lose(ada).pk}"})
    with mock.patch.object(reviewing, "FOR_ONE_LINE", 5_000):
        run_the_worker()
    return {"tried_puzzle": tried.pk, "puzzle": untried.pk, "review": Review.objects.get().pk}


def _events(ada, *others):
    past = events.finished(ada, [ada, *others])
    running, economy = (events.running(ada, scoring=each) for each in ("race", "economy"))
    game = events.open_deal(running, ada).play
    events.open_deal(economy, ada)
    coming = events.coming(ada, name=f"{WIDE_NAME}{MARKUP}")
    entering.join(coming, others[0])
    schedule = Schedule.objects.create(
        name="Noon race", time=time(12), minutes=30, deal_count=2, scoring="race"
    )
    return {
        "event": coming.pk,
        "link_event": events.coming(ada, visibility="link").pk,
        "running_event": running.pk,
        "economy_event": economy.pk,
        "past_event": past.pk,
        "event_game": game.pk,
        "schedule": schedule.pk,
        "soon": f"{timezone.now() + timedelta(hours=3):%Y-%m-%d %H:%M}",
    }


def _community(ada, rival, wide):
    team = teams.create(ada, f"{WIDE_NAME}{MARKUP}", f"{MARKUP} {'m' * 60}")
    for player in (rival, wide):
        members.join(team, player)
    league = teams.save_league(League(team=team), f"{WIDE_NAME}{MARKUP}")
    events.finished(ada, [wide, ada], visibility="members", audience=f"league:{league.pk}")
    text = f"@{WIDE_NAME} QH #617 {MARKUP} {'m' * 60}"
    comment = comments.write(DealThread(617), ada, text)
    words = cases.Words(f"comment {comment.pk}", text)
    return {
        "team": team.pk,
        "league": league.pk,
        "comment": comment.pk,
        "team_comment": comments.write(TeamThread(team), rival, text).pk,
        "comment_case": cases.report(wide, ada, None, "offensive", "", words).pk,
        "month": f"{timezone.now():%Y-%m}",
        "verify_token": addresses.path(addresses.VERIFY, ada).split("/")[-2],
        "unsubscribe_token": addresses.path(addresses.UNSUBSCRIBE, ada).split("/")[-2],
    }


def _imports(ada):
    text = "".join(f"#{deal}\n{moves}\n" for deal, moves in AT_PAR.items()) + "#4\n1a 1a 1a"
    checked, busy = (
        collections.upload(ada, [File(name, text.encode())]) for name in (WIDE_NAME * 2, MARKUP)
    )
    work.work_on(checked.pk, seconds=60)
    return {"checked_import": checked.pk, "busy_import": busy.pk}


def _moderation(as_moderator, ada, rival, wide, banned, post_id):
    details = f"{MARKUP} {'m' * 60}"
    report = cases.report(rival, ada, ada.posts.get(pk=post_id), "outside_help", details)
    cases.report(ada, wide, None, "offensive", "That is not a name.")
    sweep.run()
    as_moderator.rule(banned, "ban")
    as_moderator.rule(Notice, "pin", text=f"Sector 4 opens on Friday. {MARKUP}", link="/sectors/")
    voided = wide.posts.filter(game__gt=3, take__isnull=False).first()
    as_moderator.rule(voided, "void", reason=MARKUP)
    return {
        "case": report.pk,
        "flag": Case.objects.filter(player=wide, is_report=False).first().pk,
        "notice": Notice.objects.get().pk,
        "entry": AuditEntry.objects.latest("pk").pk,
        "void_post": voided.pk,
    }
