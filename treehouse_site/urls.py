from django.contrib import admin
from django.urls import include, path

from games.web import converters  # noqa: F401 (registers them)
from games.web.lanes import PASSWORDS, STUDY, include_in
from treehouse_site.backups import views as backups
from treehouse_site.views import healthz

handler500 = "treehouse_site.views.server_error"

admin_pages = path("admin/", admin.site.urls)
login = [each for each in admin_pages.url_patterns if getattr(each, "name", "") == "login"]
include_in(PASSWORDS, login, "POST")
include_in(STUDY, admin_pages.url_patterns)

# Patterns are tried in order, so the busiest come first.
urlpatterns = [
    path("", include("games.table.urls")),
    path("", include("games.social.urls")),
    path("", include("games.study.urls")),
    path("", include("games.api.urls")),
    path("", include("games.seeks.urls")),
    path("", include("games.web.urls")),
    path("", include("games.accounts.urls")),
    path("", include("games.notify.urls")),
    path("", include("games.claims.urls")),
    path("", include("games.exports.urls")),
    path("", include("games.circles.urls")),
    path("", include("games.matches.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("games.fairplay.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.club.urls")),
    path("desk/backups/", backups.backups, name="desk-backups"),
    path("desk/backups/download/", backups.download, name="desk-download-backup"),
    path("healthz", healthz, name="healthz"),
    admin_pages,
]
