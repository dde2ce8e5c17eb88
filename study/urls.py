from django.urls import path

from study.views import levels, puzzles, reviews

urlpatterns = [
    path("reviews/", reviews.own, name="reviews"),
    path("reviews/new/", reviews.ask, name="review-ask"),
    path("reviews/<int:pk>/", reviews.page, name="review"),
    path("reviews/<int:pk>/open/", reviews.open_line, name="review-open"),
    path("reviews/<int:pk>/again/", reviews.again, name="review-again"),
    path("reviews/<int:pk>/delete/", reviews.delete, name="review-delete"),
    path("puzzles/", puzzles.rated, name="puzzles"),
    path("puzzles/daily/", puzzles.daily, name="puzzle-daily"),
    path("puzzles/run/", puzzles.run, name="puzzle-run"),
    path("puzzles/mistakes/", puzzles.mistakes, name="puzzle-mistakes"),
    path("puzzles/<int:pk>/", puzzles.one, name="puzzle"),
    path("puzzles/<int:pk>/try/", puzzles.make_try, name="puzzle-try"),
    path("puzzles/<int:pk>/play/", puzzles.play_on, name="puzzle-play"),
    path("games/<int:deal>/level/", levels.of_deal, name="deal-level"),
    path("sectors/<int:number>/levels/", levels.of_sector, name="sector-levels"),
]
