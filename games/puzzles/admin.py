from django.contrib import admin

from games.puzzles.models import Attempt, DailyResult, Repetition
from games.web.admin import ReadOnlyAdmin


class PlayerRowsAdmin(ReadOnlyAdmin):
    list_select_related = ["player"]
    search_fields = ["player__name"]
    show_full_result_count = False


@admin.register(Attempt)
class AttemptAdmin(PlayerRowsAdmin):
    list_display = ["answered_at", "player", "puzzle", "solved", "puzzle_rating", "rating_after"]
    list_filter = ["solved"]
    search_fields = ["player__name", "=puzzle"]


@admin.register(DailyResult)
class DailyResultAdmin(PlayerRowsAdmin):
    list_display = ["day", "player", "solved", "on_time", "finished_at"]
    list_filter = ["solved", "day"]


@admin.register(Repetition)
class RepetitionAdmin(PlayerRowsAdmin):
    list_display = ["player", "game_id", "turn", "right_in_a_row", "due_at"]
