from django.urls import path, register_converter

from games.classic.converters import DayConverter, VariantConverter
from games.classic.views import assist, daily, history, streaks

register_converter(VariantConverter, "variant")
register_converter(DayConverter, "day")

urlpatterns = [
    path("streaks/", streaks.lists, name="streaks"),
    path("streaks/<variant:variant>/", streaks.lists, name="streaks"),
    path("streaks/<variant:variant>/play/", streaks.start, name="streak-start"),
    path("streaks/games/<id:pk>/", streaks.table, name="streak-game"),
    path("streaks/games/<id:pk>/moves/", streaks.moves, name="streak-moves"),
    path("streaks/games/<id:pk>/give-up/", streaks.give_up, name="streak-give-up"),
    path("daily/", daily.ranking, name="daily"),
    path("daily/archive/", daily.archive, name="daily-archive"),
    path("daily/play/", daily.play_today, name="daily-start"),
    path("daily/<day:day>/", daily.ranking, name="daily-day"),
    path("daily/<day:day>/play/", daily.table, name="daily-game"),
    path("daily/<day:day>/moves/", daily.moves, name="daily-moves"),
    path("daily/<day:day>/practise/", daily.practise, name="daily-practise"),
    path("play/help/", assist.ask, name="ask"),
    path("play/help/<int:pk>/", assist.advice, name="advice"),
    path("players/<str:name>/games/", history.games, name="player-games"),
]
