class Refused(Exception):
    """Nothing has changed. The message is for the player."""
