from django.contrib import admin
from django.urls import path

import games.urls
from games.web.lanes import PASSWORDS, STUDY, include_in
from treehouse_site.views import healthz

handler500 = "treehouse_site.views.server_error"

admin_pages = path("admin/", admin.site.urls)
login = [each for each in admin_pages.url_patterns if getattr(each, "name", "") == "login"]
include_in(PASSWORDS, login, "POST")
include_in(STUDY, admin_pages.url_patterns)

urlpatterns = [
    *games.urls.urlpatterns,
    path("healthz", healthz, name="healthz"),
    admin_pages,
]
