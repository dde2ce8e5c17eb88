from django.contrib import admin
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest

from events.models import Event, Schedule
from moderation.admin.base import ReadOnlyAdmin, ids_named
from moderation.rulings import events


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    section = "events"
    search_label = "Part of its name, or its host’s whole name"
    views = {"all": Q(), "open": Q(cancelled_at=None, ends_at__gt=Now())}  # noqa: RUF012
    rulings = (events.RenameEvent, events.CancelEvent)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return Event.objects.select_related("host")

    def search(self, rows: QuerySet[Event], words: str) -> QuerySet[Event]:
        return rows.filter(Q(name__icontains=words) | Q(host__in=ids_named(words)))


@admin.register(Schedule)
class ScheduleAdmin(ReadOnlyAdmin):
    section = "schedules"
    rulings = (events.ChangeSchedule, events.EndSchedule)
    list_rulings = (events.AddSchedule,)
