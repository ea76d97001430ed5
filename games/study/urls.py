from django.urls import path

from games.study.views import profile, review, strategy, summary

urlpatterns = [
    path("games/<game:game_id>/review/", review.review, name="review"),
    path("games/<game:game_id>/review/<turn:number>/", review.try_again, name="try-again"),
    path("games/<game:game_id>/summary/", summary.summary, name="summary"),
    path("games/<game:game_id>/hint/", review.hint, name="hint"),
    path("analysis/", review.analysis_board, name="analysis"),
    path("strategy/", strategy.strategy, name="strategy"),
    path("me/profile/", profile.your_profile, name="your-profile"),
    path("players/<username>/", profile.public_profile, name="profile"),
]
