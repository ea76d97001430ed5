from django.urls import path

from games.matches import views

urlpatterns = [
    path("matches/<game:match_id>/", views.match_page, name="match"),
    path("matches/<game:match_id>/skill/", views.skill_fragment, name="match-skill"),
    path("matches/<game:match_id>/record.txt", views.record, name="match-record"),
    path("matches/<game:match_id>/resign/", views.resign, name="resign-match"),
]
