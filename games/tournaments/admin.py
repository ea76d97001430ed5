from django.contrib import admin

from games.tournaments.models import Tournament
from games.web.admin import ReadOnlyAdmin


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = ["name", "system", "status", "round", "rounds", "listed", "created_at"]
    list_filter = ["status", "system", "listed"]
    search_fields = ["name", "=public_id"]
    show_full_result_count = False
