"""Narrowing a ranked list to some players, by `?among=`: those followed, or a team."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from common.hooks import Registry
from players.identity import viewer_of
from players.models import Player

FOLLOWING = "following"


class Circle(NamedTuple):
    key: str
    label: str
    player_ids: QuerySet[Any]

    @property
    def query(self) -> str:
        return f"?among={self.key}"


class CircleSource:
    def of(self, player: Player) -> Iterable[Circle]:
        """Those to offer this player."""
        return ()

    def find(self, key: str) -> Circle | None:
        return None


sources = Registry(CircleSource)


def offered(viewer: Player | None) -> list[Circle]:
    if viewer is None:
        return []
    return [_following(viewer), *(circle for source in sources for circle in source.of(viewer))]


def asked(request: HttpRequest) -> Circle | None:
    key = request.GET.get("among", "")
    if not key:
        return None
    if key == FOLLOWING:
        viewer = viewer_of(request)
        return _following(viewer) if viewer else None
    for source in sources:
        if circle := source.find(key):
            return circle
    raise Http404(_("There is no such team."))


def among(circle: Circle | None, path: str = "player") -> Q:
    """A filter on the player at the end of that path."""
    return Q(**{f"{path}__in": circle.player_ids}) if circle else Q()


def _following(viewer: Player) -> Circle:
    """With the viewer, who wants to see where they stand."""
    players = Player.objects.filter(Q(pk=viewer.pk) | Q(pk__in=viewer.follows.values("followed")))
    return Circle(FOLLOWING, _("Players I follow"), players.values("pk"))
