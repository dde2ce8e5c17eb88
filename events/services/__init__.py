"""Whatever changes an event. Each takes an account's lock, if at all, before the event's row."""
