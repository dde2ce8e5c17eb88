from django.urls import path

from events.views import calendar, downloads, event, hosting, playing, results

urlpatterns = [
    path("events/", calendar.calendar, name="events"),
    path("events/new/", hosting.new, name="event-new"),
    path("events/<int:pk>/", event.page, name="event"),
    path("events/<int:pk>/edit/", hosting.edit, name="event-edit"),
    path("events/<int:pk>/cancel/", hosting.cancel, name="event-cancel"),
    path("events/<int:pk>/players/", hosting.players, name="event-players"),
    path("events/<int:pk>/players/<str:name>/", results.player, name="event-player"),
    path("events/<int:pk>/players/<str:name>/remove/", hosting.remove, name="event-remove"),
    path("events/<int:pk>/join/", event.join, name="event-join"),
    path("events/<int:pk>/leave/", event.leave, name="event-leave"),
    path("events/<int:pk>/calendar.ics", downloads.calendar_file, name="event-ics"),
    path("events/<int:pk>/standings.csv", downloads.standings, name="event-csv"),
    path("events/<int:pk>/deals/<int:number>/", results.deal, name="event-deal"),
    path("events/<int:pk>/deals/<int:number>/play/", playing.board, name="event-play"),
    path("events/<int:pk>/deals/<int:number>/moves/", playing.attempt_moves, name="event-attempt"),
    path("events/games/<int:play_id>/moves/", playing.moves, name="event-moves"),
]
