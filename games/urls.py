from django.urls import path

from games import practice, views

urlpatterns = [
    path("play/", practice.page, name="practice"),
    path("play/moves/", practice.moves, name="practice-moves"),
    path("replays/<int:pk>/", views.replay, name="replay"),
    path("replays/<int:pk>/solution.txt", views.download, name="replay-download"),
    path("preferences/", views.choose_preferences, name="preferences"),
]
