"""Every route of the site, and what it gives each kind of visitor. A new route needs a row here.

An outcome is a status, or the start of the address that the visitor is sent to. Addresses are
filled in from `tests.world`, where the player is ada and everything private is hers. The banned
player logged in before the ban, and must get exactly what a guest gets.
"""

from typing import NamedTuple

from tests.world import WIDE_NAME

ROLES = ("guest", "player", "other", "banned", "moderator")
LOGIN = "/accounts/login/?next="


def each(guest, player, other, moderator):
    return dict(zip(ROLES, (guest, player, other, guest, moderator), strict=True))


def everyone(outcome):
    return each(outcome, outcome, outcome, outcome)


def members(outcome):
    return each(LOGIN, outcome, outcome, outcome)


def owner(outcome, guest=404):
    return each(guest, outcome, 404, 404)


def moderators(outcome):
    return each(LOGIN, 403, 403, outcome)


OPEN, NOT_ALLOWED = everyone(200), everyone(405)
PRIVATE = each(403, 200, 403, 200)


class Row(NamedTuple):
    address: str
    get: dict = OPEN
    post: dict = NOT_ALLOWED
    data: dict | None = None


def pages(*addresses, get=OPEN, post=NOT_ALLOWED):
    return [Row(address, get, post) for address in addresses]


def action(address, post, **data):
    return Row(address, NOT_ALLOWED, post, data)


def under(start, tails):
    return [f"{start}{tail}/" for tail in tails.split()]


MOVES = {"writer": "tab", "number": 1, "revision": 0, "turns": "1a"}

CHAMPIONSHIP = [
    *pages("/", "/sectors/", "/sectors/1/", "/sectors/7/", "/groups/1/", "/ratings/"),
    *pages("/games/1/", "/games/3/", "/games/617/", "/games/1/play/"),
    *pages("/games/50000/", "/games/famous/"),
    *pages("/targets/", "/targets/?goal=lead&held=rival&sort=gap", "/targets/?holder=no+one"),
    Row("/targets/watchlist/", members(200), members(405)),
    action("/targets/watch/", members("/targets/watchlist/"), watch=2),
    Row("/games/next/", everyone("/games/")),
    action("/games/2/moves/", OPEN, **MOVES),
    Row("/games/2/post/", members(200), members(200)),
    *pages("/posts/{post}/", "/posts/{public_post}/", "/posts/{void_post}/"),
    Row("/posts/{post}/solution.txt", PRIVATE),
    Row("/posts/{public_post}/solution.txt"),
    Row("/posts/{post}/again/", members(405), owner("/posts/", LOGIN)),
    Row("/posts/new/?win=line:{line}", owner(200, LOGIN), owner("/posts/{post}/", LOGIN)),
    Row("/sectors/1/wins/", members(200), members(405)),
    Row("/import/", members(200), members(200)),
    Row("/import/best-lines.txt", each(LOGIN, 200, 200, 404), members(405)),
    *pages(
        *under("/import/", "{checked_import} {busy_import}"),
        get=owner(200, LOGIN),
        post=owner("/import/", LOGIN),
    ),
    Row("/import/{busy_import}/stop/", members(405), owner("/import/", LOGIN)),
    Row("/import/{busy_import}/remove/", members(405), members("/import/")),
    Row("/posts/again/", members(200), members("/posts/again/")),
]

PLAYERS = [
    *pages("/players/", "/players/?q=w", *under("/players/", f"ada {WIDE_NAME} outcast")),
    *pages(*under(f"/players/{WIDE_NAME}/", "posts holdings games")),
    Row("/me/", each(LOGIN, "/players/ada/", "/players/rival/", "/players/umpire/"), members(405)),
    *pages(
        "/notifications/", "/following/", "/accounts/export/", get=members(200), post=members(405)
    ),
    action("/following/outcast/", members("/players/outcast/")),
    *pages("/accounts/signup/", "/accounts/login/", post=OPEN),
    Row("/accounts/logout/", each("/", 200, 200, 200), everyone("/")),
    Row("/accounts/", members(200), members("/")),
    *pages(*under("/accounts/", "password email delete"), get=members(200), post=members(200)),
    Row("/accounts/reset/", OPEN, OPEN),
    Row("{reset_link}", everyone("/accounts/reset/"), everyone("/accounts/reset/")),
    Row("/accounts/reset/MQ/spent-link/", OPEN, OPEN),
    action("/language/", everyone("/"), language="de"),
    Row("/preferences/", OPEN, everyone("/preferences/"), {"theme": "dark", "speed": "fast"}),
]

GAMES = [
    Row("/play/?deal=617&columns=10&cells=10", OPEN, everyone("/play/")),
    Row("/replays/{public_game}/"),
    action("/play/moves/?deal=617&columns=8&cells=4", OPEN, **MOVES),
    *pages("/lesson/", "/lesson/5/"),
    action("/lesson/offered/", everyone(204)),
    Row("/play/layout/", OPEN, OPEN),
    action("/play/read/", OPEN, deal=617, text="# A title\n1a 2b"),
    action("/play/help/?deal=50000&columns=8&cells=4", everyone("/play/help/"), question="hint"),
    Row("/play/help/{advice}/", owner(200)),
    action("/lines/open/", everyone("/play/"), source="par:3"),
    *pages("/lines/{tree}/", "/lines/{tree}/{line}/analysis/", get=owner(200)),
    Row("/lines/{tree}/{line}/compare/?with=line:{line}", owner(200)),
    action("/lines/{tree}/drop/", owner(200)),
    action("/lines/{tree}/{line}/", owner(200), name="Mine"),
    action("/lines/{tree}/{line}/delete/", owner(200)),
    action("/lines/{tree}/{line}/rest/", owner(200), turns=""),
    Row("/replays/{public_game}/solution.txt"),
    *pages("/replays/{private_game}/", "/replays/{private_game}/solution.txt", get=PRIVATE),
    Row("/replays/{racing_game}/", each(403, 200, 403, 403)),
    *pages("/streaks/", "/streaks/8x4/"),
    Row(
        "/streaks/8x4/play/",
        each("/streaks/8x4/", "/streaks/games/{streak}/", "/streaks/8x4/", "/streaks/8x4/"),
        everyone("/streaks/games/"),
    ),
    Row("/streaks/games/{streak}/", each("/streaks/8x4/", 200, "/streaks/8x4/", "/streaks/8x4/")),
    action("/streaks/games/{streak}/moves/", owner(200), **MOVES),
    action("/streaks/games/{streak}/give-up/", owner("/streaks/games/")),
    *pages("/daily/", *under("/daily/", "archive {yesterday} {today}/play")),
    Row("/daily/play/", everyone("/daily/{today}/play/")),
    action("/daily/{today}/moves/", OPEN, **MOVES),
    action("/daily/{yesterday}/practise/", everyone("/play/")),
    action("/daily/{today}/practise/", everyone(404)),
]

STUDY = [
    *pages("/reviews/", "/puzzles/", "/puzzles/?theme=home", "/sectors/1/?show=difficulty"),
    *pages(*under("/puzzles/", "daily mistakes {puzzle} {tried_puzzle}"), "/sectors/1/levels/"),
    Row("/games/1/level/", everyone(204)),
    action("/reviews/new/", everyone("/reviews/"), source="par:3"),
    Row("/reviews/{review}/", owner(200)),
    action("/reviews/{review}/open/", owner("/play/"), best=0),
    action("/reviews/{review}/again/", owner("/reviews/{review}/")),
    action("/reviews/{review}/delete/", everyone("/reviews/")),
    Row("/puzzles/run/", OPEN, everyone("/puzzles/run/")),
    action("/puzzles/{puzzle}/try/", everyone("/puzzles/{puzzle}/"), give_up=1),
    action("/puzzles/{tried_puzzle}/play/", each(403, "/play/", 403, 403), win=1),
]

TABLE = "/club/tables/"
CLUB = [
    *pages("/club/", *under("/club/", f"ratings legends players/{WIDE_NAME}")),
    *pages(*under(TABLE, "{open_table} {racing_table} {knockout} {finished_table}")),
    *pages(TABLE + "{racing_table}/pulse/", "/club/frames/{finished_frame}/"),
    Row("/club/frames/{racing_frame}/", everyone(TABLE + "{racing_table}/")),
    # Ada is at a table already, so she is sent back to the lobby.
    action(TABLE, each(LOGIN, "/club/", TABLE, TABLE), size=2, best_of=1),
    action(
        "/club/practice/", each(LOGIN, "/club/", TABLE, TABLE), size=2, best_of=1, pace="gentle"
    ),
    action(TABLE + "{open_table}/sit/", each(LOGIN, "/club/", TABLE, TABLE)),
    Row("/club/players/forgetful/challenge/", members(200), members("/club/"), {"best_of": 1}),
    *(
        action(TABLE + f"{{racing_table}}/{verb}/", members("/club/"))
        for verb in ("leave", "decline")
    ),
    action(TABLE + "{finished_table}/rematch/", members("/club/")),
    Row("/club/games/{racing_game}/verdict/", owner(200)),
    action(TABLE + "{open_table}/start/", members("/club/")),
    Row("/live/", everyone(204)),
    Row("/alerts/?player={ada}"),
    Row("/club/banner/", each(204, 200, 204, 204)),
    action("/club/games/{racing_game}/moves/", owner(200), **MOVES),
    action("/club/frames/{racing_frame}/ready/", owner(TABLE, LOGIN)),
    action("/club/frames/{racing_frame}/resign/", owner(TABLE, LOGIN)),
]

EVENT, HOST_ONLY = "/events/{event}/", each(LOGIN, 200, 403, 403)
EVENTS = [
    *pages("/events/", *under("/events/", "{event} {running_event} {past_event}")),
    Row("/events/{link_event}/", owner(200)),
    Row(
        "/events/new/",
        members(200),
        members("/events/"),
        {"name": "A cup", "starts_at": "{soon}", "minutes": 30, "deals": 2, "scoring": "race"},
    ),
    Row(EVENT + "edit/", HOST_ONLY, HOST_ONLY),
    Row(EVENT + "players/", HOST_ONLY),
    *(
        action(EVENT + tail, each(LOGIN, "/events/", 403, 403))
        for tail in ("cancel/", "players/rival/remove/")
    ),
    *(action(EVENT + tail, members(EVENT)) for tail in ("join/", "leave/")),
    *pages(EVENT + "calendar.ics", "/events/{past_event}/standings.csv"),
    *pages("/events/{past_event}/players/ada/", "/events/{past_event}/deals/1/?player=rival"),
    Row(
        "/events/{running_event}/deals/1/play/",
        each(LOGIN, 200, "/events/{running_event}/", "/events/{running_event}/"),
        members("/events/{running_event}/deals/1/play/"),
    ),
    action("/events/games/{event_game}/moves/", owner(200), **MOVES),
    action("/events/{economy_event}/deals/1/moves/", owner(200), **MOVES),
]

TEAM, LEADERS = "/teams/{team}/", each(LOGIN, 200, 403, 403)
SAYING = {"text": "Well played."}
COMMUNITY = [
    *pages("/teams/", "/teams/?q=w", TEAM, TEAM + "members/", "/seasons/", "/seasons/{month}/"),
    *pages("/ratings/?among=team-{team}", "/club/ratings/?among=following"),
    *pages("/streaks/?among=team-{team}", "/daily/?among=following"),
    Row("/feed/", each(204, 200, 200, 200)),
    Row("/teams/new/", members(200), members("/teams/"), {"name": "Night owls"}),
    *pages(*under(TEAM, "edit leagues/new leagues/{league}/edit"), get=LEADERS, post=LEADERS),
    Row(TEAM + "leagues/{league}/", each(LOGIN, 200, 200, 403)),
    *(
        action(TEAM + tail, each(LOGIN, "/teams/", 403, 403), action="hand_over")
        for tail in ("invitation/", "close/", "members/rival/", "leagues/{league}/delete/")
    ),
    *(action(TEAM + tail, members("/teams/")) for tail in ("join/", "leave/")),
    *(
        Row(f"{page}comments/", OPEN, members(page), SAYING)
        for page in ("/games/617/", "/daily/{yesterday}/", EVENT, TABLE + "{racing_table}/")
    ),
    Row("/daily/{today}/comments/", everyone(404), everyone(404)),
    Row(TEAM + "comments/", each(404, 200, 200, 404), each(404, TEAM, TEAM, 404), SAYING),
    action(TABLE + "{racing_table}/mute/", members(TABLE)),
    Row("/comments/{comment}/", OPEN, each(403, "/games/617/", 403, 403), SAYING),
    Row("/comments/{team_comment}/", each(404, 200, 200, 404), each(404, 403, 200, 404)),
    action("/comments/{comment}/delete/", each(LOGIN, "/", 403, 403)),
    action("/comments/{team_comment}/pin/", each(LOGIN, TEAM, 403, 404)),
    Row("/blocked/", members(200), members(405)),
    action("/blocked/outcast/", members("/players/outcast/")),
    Row("/accounts/mail/", members(200), members(200)),
    action("/accounts/verify/", members("/accounts/mail/")),
    Row("/accounts/verify/{verify_token}/", everyone("/")),
    Row("/accounts/unsubscribe/{unsubscribe_token}/", OPEN, OPEN),
]

READING = [
    *pages("/learn/", "/fair-play/"),
    *pages(*under("/learn/", "runs strategy notation streaks championship club")),
    *pages(*under("/learn/", "choices questions glossary history")),
    *pages("/healthz", "/robots.txt", "/sitemap.xml", "/i18n/en-gb.js", "/about/", "/privacy/"),
    *pages(
        *(
            f"/previews/{name}.png"
            for name in ("site", "deals/1", "deals/617/6x2", "posts/{post}", "players/ada")
        )
    ),
    *pages("/manifest.webmanifest", "/service-worker.js", "/offline/"),
    Row("/offline/?version=earlier", everyone(404)),
    Row("/favicon.ico", everyone("/static/")),
]

_RESOURCES = """
    players players/ada players/ada/games games games/1 games/1/history posts/{post} groups groups/1
    deals/617 sectors sectors/1 ratings/championship ratings/championship.csv
    players/ada/club players/ada/club/history ratings/club ratings/club.csv
    tournaments tournaments/{racing_table} players/ada/streaks streaks/8x4/best streaks/8x4/best.csv
    events events/{past_event} events/{past_event}/standings
    teams teams/{team} teams/{team}/members seasons seasons/{month} games/617/comments
    daily/{yesterday}/comments events/{event}/comments tournaments/{racing_table}/comments
"""
API = [
    Row("/api/v1/", everyone("/api/v1/docs"), everyone("/api/v1/docs")),
    *pages("/api/v1/docs", "/api/v1/openapi.json", post=OPEN),
    *pages(*(f"/api/v1/{resource}" for resource in _RESOURCES.split())),
    action("/api/v1/check", everyone(400)),
    Row("/api/v1/nothing/here", everyone(404), everyone(404)),
]

_ADMIN_PAGES = """
    moderation/case moderation/case/{case} moderation/case/{flag}
    players/player players/player/{wide} sectors/post sectors/post/{post}
    tournaments/frame tournaments/frame/{finished_frame} sectors/sector sectors/sector/1
    games/play games/play/{public_game}
    events/event events/event/{event} events/schedule events/schedule/{schedule}
    community/comment community/comment/{comment} community/team community/team/{team}
    moderation/case/{comment_case}
    moderation/notice moderation/notice/{notice} moderation/auditentry moderation/auditentry/{entry}
"""
_RULINGS = [
    *under("/admin/moderation/case/{case}/", "dismiss uphold"),
    *under("/admin/players/player/{ada}/", "suspend lift-suspension ban lift-ban rename"),
    *under("/admin/players/player/{ada}/", "void-results restore-results reset-best-rank"),
    *under("/admin/players/player/{ada}/", "clear-profile password-link grant-gold withdraw-gold"),
    *under("/admin/sectors/", "post/{post}/void post/{void_post}/restore"),
    *under("/admin/sectors/sector/", "open 1/configure"),
    *under("/admin/tournaments/frame/{finished_frame}/", "void restore"),
    *under("/admin/games/play/{public_game}/", "void restore"),
    *under("/admin/moderation/notice/", "pin {notice}/unpin"),
    *under("/admin/players/player/{ada}/", "mute lift-mute"),
    *under("/admin/community/comment/{comment}/", "hide restore"),
    *under("/admin/community/team/{team}/", "rename close"),
    *under("/admin/events/event/{event}/", "rename cancel"),
    *under("/admin/events/schedule/", "add {schedule}/change-terms {schedule}/end"),
]
MODERATION = [
    *(
        Row(
            f"/report/{what}/",
            each(LOGIN, 403, 200, 200),
            each(LOGIN, 403, back, back),
            {"kind": "other", "details": "Please look."},
        )
        for what, back in (
            ("player/ada", "/players/ada/"),
            ("post/{post}", "/posts/"),
            ("game/{public_game}", "/replays/"),
            ("comment/{comment}", "/games/617/"),
            ("team/{team}", TEAM),
            ("event/{event}", EVENT),
        )
    ),
    Row("/admin/login/", members("/admin/"), members("/admin/")),
    *pages("/admin/", *under("/admin/", _ADMIN_PAGES), get=moderators(200), post=moderators(405)),
    *(Row(each, moderators(200), moderators(200), {"reason": "A trial."}) for each in _RULINGS),
    *pages(
        *under("/admin/players/player/{ada}/", "appoint dismiss"),
        get=moderators(403),
        post=moderators(403),
    ),
]

ROWS = [
    *CHAMPIONSHIP,
    *PLAYERS,
    *GAMES,
    *STUDY,
    *CLUB,
    *EVENTS,
    *COMMUNITY,
    *READING,
    *API,
    *MODERATION,
]
