"""A ranked list as a CSV download, with the same columns as its JSON."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse

from common import throttle
from common.spreadsheets import BATCH, csv_response
from freecell_site.api.shapes import Error, Row, Shape

# How a route that downloads is described to OpenAPI.
CSV_ROUTE: dict[str, Any] = {
    "response": {200: None, 400: Error, 404: Error, 429: Error},
    "openapi_extra": {
        "responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}
    },
}


def download(
    request: HttpRequest,
    name: str,
    rows: QuerySet[Row],
    shape: type[Shape],
    make: Callable[[int, Row], Shape],
) -> StreamingHttpResponse:
    throttle.check(request, "csv")
    items = (make(place, row) for place, row in enumerate(rows.iterator(BATCH), 1))
    values = (item.model_dump(mode="json").values() for item in items)
    response = csv_response(name, shape.model_fields, values)
    response["Access-Control-Allow-Origin"] = "*"
    return response
