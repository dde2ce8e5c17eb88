from collections.abc import Callable
from datetime import UTC
from functools import wraps
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import include, path, reverse
from django.utils import timezone
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from moderation import selectors
from moderation.flags import sweep
from moderation.models import Case
from moderation.services import roles
from ops import health
from players.identity import player_of, viewer_of

QUEUE_LENGTH = 20


class ModeratorsSite(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        viewer = viewer_of(request)
        return viewer is not None and roles.may_moderate(viewer)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *arguments: Any, **named: Any) -> Any:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not self.has_permission(request):
                raise PermissionDenied("This part of the site is for moderators.")
            with timezone.override(UTC):
                return view(request, *arguments, **named)

        return never_cache(guarded)

    def get_urls(self) -> list[Any]:
        """Without Django's own login, password and look-up routes: everyone logs in at one page."""
        return [
            path("", self.admin_view(require_safe(self.index)), name="index"),
            path("login/", self.login, name="login"),
            *(
                path(
                    f"{model._meta.app_label}/{model._meta.model_name}/",
                    include(self.get_model_admin(model).urls),
                )
                for model in apps.get_models()
                if self.is_registered(model)
            ),
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated:
            return redirect("admin:index")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        waiting = selectors.cases_visible_to(player_of(request)).filter(state=Case.State.OPEN)
        reports, flags = waiting.filter(is_report=True), waiting.filter(is_report=False)
        # One person with a solver can raise hundreds, and mustn't hide everybody else's.
        by_player = flags.values("player").annotate(first=Min("pk"), count=Count("pk"))
        counts = dict(by_player.order_by("first").values_list("first", "count")[:QUEUE_LENGTH])
        firsts = Case.objects.filter(pk__in=counts).select_related("player").order_by("pk")
        report_count, flag_count = reports.count(), flags.count()
        context = {
            "section": "queue",
            "reports": reports.select_related("player").order_by("pk")[:QUEUE_LENGTH],
            "reports_waiting": ngettext("{:,} report", "{:,} reports", report_count).format(
                report_count
            ),
            "flags": [(case, counts[case.pk] - 1) for case in firsts],
            "flags_waiting": ngettext("{:,} flag", "{:,} flags", flag_count).format(flag_count),
            "health": health.report(),
            "late_seconds": settings.FREECELL_LATE_SECONDS,
            "unexamined": sweep.backlog(),
            "entries": selectors.log_visible_to(player_of(request)).order_by("-pk")[:5],
        }
        return render(request, "moderation/admin/queue.html", context)
