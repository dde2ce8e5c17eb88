"""CSV downloads, in which what people typed stays text."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice

from django.http import StreamingHttpResponse

from common.pages import as_download

BATCH = 1000
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_response(
    name: str, columns: Iterable[str], rows: Iterator[Iterable[object]]
) -> StreamingHttpResponse:
    response = StreamingHttpResponse(_chunks(columns, rows), content_type="text/csv; charset=utf-8")
    return as_download(response, f"freecell-{name}.csv")


def defused(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets the apostrophe that makes it text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and (value[:1].isspace() or value.startswith(_FORMULA_STARTS)):
        return f"'{value}"
    return value


def _chunks(columns: Iterable[str], rows: Iterator[Iterable[object]]) -> Iterator[str]:
    yield _written([columns])
    while batch := list(islice(rows, BATCH)):
        yield _written(map(defused, row) for row in batch)


def _written(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
