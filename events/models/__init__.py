from events.models.entry import Entry, Opening
from events.models.event import Deal, Event, Schedule, Scoring, Status, Visibility

__all__ = ["Deal", "Entry", "Event", "Opening", "Schedule", "Scoring", "Status", "Visibility"]
