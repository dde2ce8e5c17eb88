from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from common import pages, throttle
from common.live.parts import Part, render_live
from imports import downloads, selectors
from imports.forms import UploadForm
from imports.models import KEPT_FOR, MAX_ENTRIES, MAX_MEGABYTES, Collection
from imports.services import collections
from players.identity import player_of, viewer_of


@login_required
@pages.require_get_or_post
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _upload_page(request, UploadForm())
    player, form = player_of(request), UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _upload_page(request, form)
    if first := collections.uploaded_before(player, form.cleaned_data["solutions"]):
        if not first.is_busy:
            messages.info(request, _("You have sent these files before. This is that import."))
        return redirect(first)
    try:
        throttle.check(request, "import")
        return redirect(collections.upload(player, form.cleaned_data["solutions"]))
    except collections.RefusedError as error:
        form.add_error("solutions", str(error))
        return _upload_page(request, form)
    except throttle.Throttled as wait:
        form.add_error(None, str(wait))
        return wait.mark(_upload_page(request, form))


def _upload_page(request: HttpRequest, form: UploadForm) -> HttpResponse:
    player = player_of(request)
    context = {
        "form": form,
        "collections": player.collections.order_by("-pk"),
        "part_sizes": [len(part) for part in downloads.parts(player)],
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "most_entries": MAX_ENTRIES,
        "most_megabytes": MAX_MEGABYTES,
    }
    return render(request, "imports/upload.html", context)


@never_cache
@pages.require_get_or_post
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    """The progress bar asks here too, and has the page reloaded when there is more to show."""
    if not pages.wants_partial(request):
        return _collection_page(request, pk)
    found = Collection.objects.filter(player=viewer_of(request), pk=pk).first()
    if not (found and found.is_busy):
        return HttpResponseClientRefresh()
    return _progress(request, found)


@login_required
def _collection_page(request: HttpRequest, pk: int) -> HttpResponse:
    found = _own(request, pk)
    if request.method == "POST":
        collections.confirm(found, _chosen(request))
        return redirect(found)
    if found.is_busy:
        return _progress(request, found)
    is_ready = found.status == Collection.Status.READY
    rows = selectors.forecast(found) if is_ready else selectors.results(found)
    context = {
        "collection": found,
        "is_ready": is_ready,
        "rows": rows,
        "totals": selectors.totals(rows),
        "may_post": any(row.may_post for row in rows),
    }
    return render(request, "imports/collection.html", context)


def _progress(request: HttpRequest, found: Collection) -> HttpResponse:
    progress = selectors.progress(found)
    context = {"collection": found, "progress": progress}
    version = f"{found.status}-{progress.done}-{found.is_throttled}"
    part = Part([found.topic], pace=0.5, recheck=10)
    return render_live(request, "imports/progress.html", part, version, lambda: context)


def _chosen(request: HttpRequest) -> list[int]:
    if "keep_only" in request.POST:
        return []
    numbers = [pages.whole_number(each, 1, MAX_ENTRIES) for each in request.POST.getlist("post")]
    if None in numbers:
        raise BadRequest(_("Name each solution to post by its number in the table."))
    return [number for number in numbers if number]


@login_required
@require_POST
def stop(request: HttpRequest, pk: int) -> HttpResponse:
    found = _own(request, pk)
    collections.stop_posting(found)
    return redirect(found)


@login_required
@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    if found := player_of(request).collections.filter(pk=pk).first():
        collections.remove(found)
    return redirect("import")


@login_required
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    parts = downloads.parts(player_of(request))
    number = pages.whole_number(request.GET.get("part", "1"), 1, len(parts))
    if number is None:
        raise Http404(_("There is no such part.") if parts else _("You have no won lines yet."))
    throttle.check(request, "csv")
    name = "best-lines.txt" if len(parts) == 1 else f"best-lines-{number}.txt"
    return pages.as_download(pages.text_response(downloads.text_of(parts[number - 1])), name)


def _own(request: HttpRequest, pk: int) -> Collection:
    if found := player_of(request).collections.select_related("player").filter(pk=pk).first():
        return found
    reason = _("That isn't one of your imports. Each is removed after {days} days.")
    raise Http404(reason.format(days=KEPT_FOR.days))
