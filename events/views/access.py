from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from events import selectors
from events.models import Entry, Event
from players.identity import viewer_of


def event_or_404(request: HttpRequest, pk: int) -> Event:
    event = Event.objects.select_related("host").filter(pk=pk).first()
    key = request.GET.get("key", "")
    if event is None or not selectors.may_see(event, viewer_of(request), key):
        raise Http404(
            _(
                "There is no such event, or it is private. For a private one you need its whole "
                "link, or to log in as a member of its team."
            )
        )
    return event


def own_entry(request: HttpRequest, event: Event) -> Entry | None:
    viewer = viewer_of(request)
    return event.entries.filter(player=viewer).first() if viewer else None


def check_number(event: Event, number: int) -> None:
    if not 1 <= number <= event.deal_count:
        raise Http404(_("This event has no such deal."))
