from django.urls import path

from games.claims import views

urlpatterns = [
    path("games/<game:game_id>/claim/", views.ask_at_table, name="ask-at-table"),
    path("games/<game:game_id>/claim/answer/", views.answer, name="answer-claim"),
    path("with/<game:circle_id>/claim/", views.ask_in_circle, name="ask-in-circle"),
    path("let-in/<game:claim_id>/", views.claim_page, name="claim"),
    path("let-in/<game:claim_id>/state/", views.state, name="claim-state"),
    path("let-in/<game:claim_id>/end/", views.end, name="end-claim"),
    path("let-in/<game:claim_id>/seen/", views.seen, name="claim-seen"),
]
