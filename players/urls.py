from django.urls import path

from players import views

urlpatterns = [
    path("players/", views.search, name="players"),
    path("players/<str:name>/", views.player, name="player"),
    path("me/", views.me, name="me"),
    path("notifications/", views.notifications, name="notifications"),
]
