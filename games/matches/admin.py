"""The admin's view of matches. It can only look, and never shows the secret."""

from django.contrib import admin

from games.models import Game, Match
from games.web.admin import ReadOnlyAdmin, ReadOnlyInline


class GameInline(ReadOnlyInline):
    model = Game
    fields = ["number", "status", "turn", "winners", "ended"]
    ordering = ["number"]
    show_change_link = True


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = ["public_id", "first_to", "status", "scores", "winners", "created_at"]
    list_filter = ["status"]
    search_fields = ["public_id__exact"]
    search_help_text = "A match's id."
    ordering = ["-pk"]
    show_full_result_count = False
    exclude = ["secret", "game_ids"]
    inlines = [GameInline]
