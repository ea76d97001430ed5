from django.urls import include, path

from games.club.views import overview

urlpatterns = [
    path("desk/", overview.overview, name="desk"),
    path("desk/log/", overview.log, name="desk-log"),
    path("", include("games.club.moderation.urls")),
]
