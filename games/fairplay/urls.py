from django.urls import path

from games.fairplay import views

urlpatterns = [path("desk/best-moves/", views.beyond_belief, name="desk-best-moves")]
