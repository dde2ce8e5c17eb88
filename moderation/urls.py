from django.urls import path

from moderation import views

urlpatterns = [
    path("fair-play/", views.fair_play, name="fair-play"),
    path("report/player/<str:name>/", views.report_player, name="report-player"),
    path("report/post/<int:pk>/", views.report_post, name="report-post"),
    path("report/game/<int:pk>/", views.report_game, name="report-game"),
    path("report/comment/<int:pk>/", views.report_comment, name="report-comment"),
    path("report/team/<int:pk>/", views.report_team, name="report-team"),
    path("report/event/<int:pk>/", views.report_event, name="report-event"),
]
