"""The site's routes, and the floor: a bare page with a session lookup and two indexed queries."""

from django.http import HttpResponse
from django.urls import path

from freecell_site.urls import urlpatterns as site
from sectors.models import Game


def floor(request, deal):
    return HttpResponse(f"{request.user.username} {Game.objects.get(pk=deal).moves}")


urlpatterns = [path("floor/<int:deal>/", floor), *site]
