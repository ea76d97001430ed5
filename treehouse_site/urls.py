from django.contrib import admin
from django.urls import path

import games.urls
from treehouse_site.views import healthz

handler500 = "treehouse_site.views.server_error"

urlpatterns = [
    *games.urls.urlpatterns,
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
]
