"""The site's routes, and the floor: a bare page with a session lookup and two indexed queries.

It goes through the site's middleware, but uses Django's own session store and ORM as they come.
"""

from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpResponse
from django.urls import path

from freecell_site.urls import urlpatterns as site
from players.models import Player
from sectors.models import Game


def floor(request, deal):
    session = SessionStore(request.COOKIES["sessionid"])
    player = Player.objects.all().get(pk=session["_auth_user_id"])
    return HttpResponse(f"{player.username} {Game.objects.get(pk=deal).moves}")


urlpatterns = [path("floor/<int:deal>/", floor), *site]
