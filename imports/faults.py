"""Why an entry failed, stored as a code with values, and worded when it is shown."""

from typing import Any

from django.utils.translation import gettext, gettext_noop

from games.rules import SolutionError
from imports.models import Entry

EMPTY_FILE = gettext_noop("This file is empty.")


def fields_for(error: SolutionError) -> dict[str, Any]:
    return {"reason": error.sentence(), "fault": _stored(error) if error.code else None}


def worded(entry: Entry) -> str:
    if entry.fault:
        return _loaded(entry.fault).sentence(gettext)
    return gettext(EMPTY_FILE) if entry.reason == EMPTY_FILE else entry.reason


def _stored(error: SolutionError) -> dict[str, Any]:
    values = {
        name: _stored(value) if isinstance(value, SolutionError) else value
        for name, value in error.values.items()
    }
    return {"code": error.code, "values": values, "notes": [_stored(each) for each in error.notes]}


def _loaded(fault: dict[str, Any]) -> SolutionError:
    values = {name: _value(value) for name, value in fault["values"].items()}
    return SolutionError(code=fault["code"], **values).with_notes(*map(_loaded, fault["notes"]))


def _value(stored: Any) -> Any:
    if isinstance(stored, dict):
        return _loaded(stored)
    return tuple(stored) if isinstance(stored, list) else stored
