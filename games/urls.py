from django.urls import path

from games.views import practice, preferences, replays

urlpatterns = [
    path("play/", practice.page, name="practice"),
    path("play/moves/", practice.moves, name="practice-moves"),
    path("replays/<int:pk>/", replays.replay, name="replay"),
    path("replays/<int:pk>/solution.txt", replays.download, name="replay-download"),
    path("preferences/", preferences.page, name="preferences"),
]
