from django.urls import path

from games.study.views import analysis, at_table, profile, review, strategy

urlpatterns = [
    path("games/<game:game_id>/review/", review.review, name="review"),
    path("games/<game:game_id>/review/<turn:number>/", review.try_again, name="try-again"),
    path("games/<game:game_id>/summary/", review.summary, name="summary"),
    path("games/<game:game_id>/hint/", at_table.hint, name="hint"),
    path("games/<game:game_id>/coach/", at_table.switch_coach, name="coach"),
    path("analysis/", analysis.analysis_board, name="analysis"),
    path("strategy/", strategy.strategy, name="strategy"),
    path("me/profile/", profile.your_profile, name="your-profile"),
    path("players/<username>/", profile.public_profile, name="profile"),
]
