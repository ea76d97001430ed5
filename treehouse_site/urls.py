from django.contrib import admin
from django.urls import include, path

from treehouse_site.health import healthz

handler500 = "treehouse_site.outage.server_error"

urlpatterns = [
    path("", include("games.urls")),
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
]
