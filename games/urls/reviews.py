from django.urls import path

from games.views import profile, study

urlpatterns = [
    path("games/<game:game_id>/review/", study.review, name="review"),
    path("games/<game:game_id>/review/<turn:number>/", study.try_again, name="try-again"),
    path("games/<game:game_id>/hint/", study.hint, name="hint"),
    path("analysis/", study.analysis_board, name="analysis"),
    path("me/profile/", profile.your_profile, name="your-profile"),
    path("players/<username>/", profile.public_profile, name="profile"),
]
