from community.models.comment import Comment, MutedThread
from community.models.season import SeasonScore
from community.models.team import League, Membership, Role, Team, TeamEvent

__all__ = [
    "Comment",
    "League",
    "Membership",
    "MutedThread",
    "Role",
    "SeasonScore",
    "Team",
    "TeamEvent",
]
