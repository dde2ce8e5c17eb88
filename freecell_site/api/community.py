"""Teams, seasons and public comments."""

from datetime import date, datetime
from typing import Annotated, Any, Self

from django.conf import settings
from django.http import Http404, HttpRequest
from ninja import Path, Query, Router

from community import models, threads
from community.models.season import this_month
from community.selectors import comments, seasons, teams
from freecell_site.api.shapes import Paging, Placed, Shape, found, many, one, paged, ranked
from tournaments import selectors as tables

router = Router(tags=["Community"])

Id = Annotated[int, Path(ge=1)]
Month = Annotated[str, Path(pattern=r"^[1-9][0-9]{3}-(0[1-9]|1[0-2])$", examples=["2027-01"])]


class Team(Shape):
    id: int
    name: str
    description: str
    by_request: bool
    members: int
    simulated: bool
    created_at: datetime

    @classmethod
    def of(cls, team: models.Team) -> Self:
        return cls(
            id=team.pk,
            name=team.name,
            description=team.description,
            by_request=team.by_request,
            members=team.member_count,
            simulated=team.is_simulated,
            created_at=team.created_at,
        )


class Member(Shape):
    name: str
    role: str
    """owner, leader or member."""

    @classmethod
    def of(cls, membership: models.Membership) -> Self:
        return cls(name=membership.player.username, role=models.Role(membership.role).name.lower())


class Seasons(Shape):
    months: list[str]
    """Such as 2027-01. The present one is first."""


class SeasonScore(Placed):
    name: str
    points: int
    trophy: bool

    @classmethod
    def of(cls, place: int, score: models.SeasonScore) -> Self:
        name, trophy = score.player.username, bool(score.trophy)
        return cls(place=place, name=name, points=score.points, trophy=trophy)


class Comment(Shape):
    id: int
    author: str
    text: str
    """Plain text, as it was typed."""
    created_at: datetime
    edited_at: datetime | None

    @classmethod
    def of(cls, comment: models.Comment) -> Self:
        same = {name: getattr(comment, name) for name in ("id", "text", "created_at", "edited_at")}
        return cls(author=comment.author.username, **same)


def _team(id: int) -> models.Team:
    return found(teams.open_teams().filter(pk=id), "There is no such team.")


def _comments(request: HttpRequest, paging: Paging, thread: threads.Thread | None) -> Any:
    if not (settings.FREECELL_COMMENTS and thread and thread.may_read(None)):
        raise Http404("There are no public comments there.")
    rows = comments.shown().filter(thread=thread.key).select_related("author")
    return paged(request, paging, rows, Comment.of)


@router.get("/teams", response=many(Team))
def list_teams(request: HttpRequest, paging: Query[Paging]) -> Any:
    """The largest first."""
    return paged(request, paging, teams.open_teams(), Team.of)


@router.get("/teams/{id}", response=one(Team))
def get_team(request: HttpRequest, id: Id) -> Team:
    """One team. Its board, events and leagues are for its members, and aren't published."""
    return Team.of(_team(id))


@router.get("/teams/{id}/members", response=many(Member))
def list_team_members(request: HttpRequest, id: Id, paging: Query[Paging]) -> Any:
    """The owner, the leaders, and then the rest."""
    return paged(request, paging, teams.members(_team(id)).select_related("player"), Member.of)


@router.get("/seasons", response=one(Seasons))
def list_seasons(request: HttpRequest) -> Seasons:
    """The months that have a season."""
    return Seasons(months=[f"{month:%Y-%m}" for month in (this_month(), *seasons.past_months())])


@router.get("/seasons/{month}", response=many(SeasonScore))
def get_season(request: HttpRequest, month: Month, paging: Query[Paging]) -> Any:
    """The championship points earned in a calendar month, in UTC. The most first."""
    scores = seasons.table(date.fromisoformat(f"{month}-01")).select_related("player")
    return ranked(request, paging, scores, SeasonScore.of)


@router.get("/games/{deal}/comments", response=many(Comment))
def list_deal_comments(request: HttpRequest, deal: Id, paging: Query[Paging]) -> Any:
    """On any numbered deal, the latest first."""
    return _comments(request, paging, threads.DealThread.find(deal))


@router.get("/daily/{day}/comments", response=many(Comment))
def list_daily_comments(request: HttpRequest, day: date, paging: Query[Paging]) -> Any:
    """On the deal of a past day, the latest first."""
    return _comments(request, paging, threads.DailyThread.find(day))


@router.get("/events/{id}/comments", response=many(Comment))
def list_event_comments(request: HttpRequest, id: Id, paging: Query[Paging]) -> Any:
    """On a public event, the latest first."""
    return _comments(request, paging, threads.EventThread.find(id))


@router.get("/tournaments/{id}/comments", response=many(Comment))
def list_table_comments(request: HttpRequest, id: Id, paging: Query[Paging]) -> Any:
    """At a public club table, the latest first."""
    is_listed = tables.listed_tables().filter(pk=id).exists()
    return _comments(request, paging, threads.TableThread.find(id) if is_listed else None)
