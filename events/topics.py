"""The live topics of events."""

# The public events that are running or coming.
CALENDAR = "events"


def event_topic(event_id: int) -> str:
    return f"event:{event_id}"
