"""The live topics of a player."""


def inbox_topic(player_id: int) -> str:
    """Their bell, their challenges and their seat. Only they may hear it."""
    return f"inbox:{player_id}"


def page_topic(player_id: int) -> str:
    return f"player:{player_id}"


# Any change of a record, a lead or a rank. Players' pages hear it too.
CHAMPIONSHIP = "championship"
