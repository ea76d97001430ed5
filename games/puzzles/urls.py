from django.urls import path

from games.puzzles.views import daily, mistakes, overview, trainer

urlpatterns = [
    path("puzzles/", trainer.next_puzzle, name="puzzles"),
    path("puzzles/daily/", daily.today, name="daily-puzzle"),
    path("puzzles/daily/<str:text>/", daily.of_day, name="puzzle-of-day"),
    path("puzzles/archive/", overview.overview, name="puzzle-archive"),
    path("puzzles/time-zone/", overview.choose_time_zone, name="puzzle-time-zone"),
    path("puzzles/mistakes/", mistakes.next_mistake, name="mistakes"),
    path("puzzles/mistakes/<str:puzzle_id>/", mistakes.one_mistake, name="mistake"),
    path("puzzles/<str:puzzle_id>/", trainer.one_puzzle, name="puzzle"),
]
