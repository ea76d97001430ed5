from django.urls import path

from games.seeks import views

urlpatterns = [
    path("play/", views.play_now, name="play-now"),
    path("play/leave/", views.leave, name="leave-queue"),
    path("play/status/", views.status, name="queue-status"),
]
