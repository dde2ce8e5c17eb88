"""The API itself: its routers, and errors that are JSON too."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from common.throttle import Throttled
from freecell_site.api import (
    checking,
    community,
    deals,
    events,
    games,
    players,
    ratings,
    streaks,
    territory,
    tournaments,
)
from freecell_site.api.docs import DocsPage


class PublicAPI(NinjaAPI):
    def create_response(self, request: HttpRequest, data: Any, **options: Any) -> HttpResponse:
        """Every caller gets the same answer, logged in or not, so any site's page may read it."""
        response = super().create_response(request, data, **options)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)


api = PublicAPI(
    title=f"{settings.FREECELL_SITE_NAME} API",
    version="1",
    description="Everything public on the site, as JSON. It is read-only and needs no key.",
    urls_namespace="api",
    docs=DocsPage(),
)
for module in (
    *(players, games, deals, territory, ratings, streaks),
    *(tournaments, events, community, checking),
):
    api.add_router("", module.router)


def error(request: HttpRequest, status: int, detail: object) -> HttpResponse:
    return api.create_response(request, {"detail": str(detail)}, status=status)


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, cause: Http404) -> HttpResponse:
    return error(request, 404, cause)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, cause: ValidationError) -> HttpResponse:
    """A value in the path that is out of range names nothing, and so is a 404."""
    in_path = [problem for problem in cause.errors if problem["loc"][0] == "path"]
    words = [f"{problem['loc'][-1]}: {problem['msg']}." for problem in in_path or cause.errors]
    return error(request, 404 if in_path else 422, " ".join(words))


@api.exception_handler(RequestDataTooBig)
def _too_big(request: HttpRequest, cause: RequestDataTooBig) -> HttpResponse:
    return error(request, 413, f"The request is too big. {checking.SIZE_LIMIT}")


@api.exception_handler(Throttled)
def _throttled(request: HttpRequest, refusal: Throttled) -> HttpResponse:
    return refusal.mark(error(request, 429, refusal))
