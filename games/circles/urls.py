from django.urls import path

from games.circles import views

urlpatterns = [
    path("with/", views.everyone, name="circles"),
    path("with/<game:circle_id>/", views.page, name="circle"),
    path("with/<game:circle_id>/news/", views.news, name="circle-news"),
    path("with/<game:circle_id>/games/", views.history, name="circle-history"),
    path("with/<game:circle_id>/again/", views.play_again, name="circle-again"),
    path("with/<game:circle_id>/chat/", views.say, name="circle-chat"),
    path("with/<game:circle_id>/hide/", views.hide, name="circle-hide"),
]
