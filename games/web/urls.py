from django.urls import path

from games.web import views

urlpatterns = [
    path("language/", views.switch_language, name="language"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
