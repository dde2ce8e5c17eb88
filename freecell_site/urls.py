from django.contrib import admin
from django.urls import include, path

from freecell_site import about, home, i18n
from freecell_site.live import views as live

urlpatterns = [
    path("", home.home, name="home"),
    path("", include("players.urls")),
    path("", include("sectors.urls")),
    path("", include("ratings.urls")),
    path("", include("targets.urls")),
    path("", include("imports.urls")),
    path("", include("study.urls")),
    path("", include("games.urls")),
    path("", include("tournaments.urls")),
    path("", include("events.urls")),
    path("", include("streaks.urls")),
    path("", include("daily.urls")),
    path("", include("community.urls")),
    path("", include("players.accounts.urls")),
    path("", include("moderation.urls")),
    path("", include("freecell_site.learn.urls")),
    path("about/", about.about, name="about"),
    path("privacy/", about.privacy, name="privacy"),
    path("", include("freecell_site.sharing.urls")),
    path("", include("freecell_site.api.urls")),
    path("", include("freecell_site.app.urls")),
    path("", include("ops.urls")),
    path("live/", live.no_stream),
    path("alerts/", live.alerts_part, name="alerts"),
    path("i18n/<slug:language>.js", i18n.javascript_catalog, name="javascript-catalog"),
    path("admin/", admin.site.urls),
]

handler400 = "ops.errors.bad_request"
handler403 = "ops.errors.permission_denied"
handler404 = "ops.errors.page_not_found"
handler500 = "ops.errors.server_error"
