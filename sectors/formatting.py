"""Counts with their nouns, for use as placeholders in a sentence."""

from django.utils.translation import ngettext

from common.formatting import grouped


def points_phrase(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=grouped(count))


def games_phrase(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=grouped(count))


def duration_phrase(milliseconds: int) -> str:
    """In seconds, minutes or hours, whichever keeps the number small but above 1."""
    seconds = max(round(milliseconds / 1000), 1)
    if seconds < 120:
        return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds)
    if (minutes := round(seconds / 60)) < 120:
        return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
    hours = round(minutes / 60)
    return ngettext("{count} hour", "{count} hours", hours).format(count=grouped(hours))
