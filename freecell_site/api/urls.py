from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from freecell_site.api.site import api, error


@csrf_exempt
def unknown(request: HttpRequest, rest: str) -> HttpResponse:
    hint = "Leave off the last slash." if rest.endswith("/") else "See /api/v1/docs."
    return error(request, 404, f"The API has no such address. {hint}")


urlpatterns = [
    path("api/v1/", RedirectView.as_view(url="/api/v1/docs"), name="api-home"),
    path("api/v1/", api.urls),
    path("api/v1/<path:rest>", unknown, name="api-unknown"),
]
