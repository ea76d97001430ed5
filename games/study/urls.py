from django.urls import path

from games.study.views import analysis, coach, hint, profile, review, strategy, summary

urlpatterns = [
    path("games/<game:game_id>/review/", review.review, name="review"),
    path("games/<game:game_id>/review/<turn:number>/", review.try_again, name="try-again"),
    path("games/<game:game_id>/summary/", summary.summary, name="summary"),
    path("games/<game:game_id>/hint/", hint.hint, name="hint"),
    path("games/<game:game_id>/coach/", coach.switch, name="coach"),
    path("analysis/", analysis.analysis_board, name="analysis"),
    path("strategy/", strategy.strategy, name="strategy"),
    path("me/profile/", profile.your_profile, name="your-profile"),
    path("players/<username>/", profile.public_profile, name="profile"),
]
