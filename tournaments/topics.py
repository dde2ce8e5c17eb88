"""The club's live topics. Anyone may hear them, as anyone may watch a table."""

LOBBY = "club"


def table_topic(table_id: int) -> str:
    """A change with a payload is a racer's progress: `{"racer": ID, "cards": 12}`."""
    return f"table:{table_id}"
