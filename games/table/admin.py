"""The admin's view of games, seats and moves. It can only look."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.models import Game, Move, Seat
from games.web.admin import Inline, KeepsSecrets, ReadOnly


class SeatInline(ReadOnly, Inline):
    model = Seat
    fields = ["number", "name", "player", "bot", "taken", "nonce", "result"]


@admin.register(Game)
class GameAdmin(ReadOnly, KeepsSecrets):
    list_display = ["public_id", "seated", "status", "rules", "turn", "winners", "changed_at"]
    list_filter = ["status", "ended", "players", "rules", "public", "rated", "imported"]
    search_fields = ["public_id__exact", "seat__name"]
    search_help_text = "A game's id, or the name at one of its seats."
    ordering = ["-pk"]
    show_full_result_count = False
    inlines = [SeatInline]
    fieldsets = [
        (None, {"fields": ["public_id", "creator", "status", "winners", "ended", "history"]}),
        ("Table", {"fields": ["house", "trios", "to_move", "rolls", "waiting_for", "deadline"]}),
        ("Set-up", {"fields": ["rules", "players", "clock", "public", "rated", "hotseat"]}),
        ("Dice", {"fields": ["commitment", "dice_secret", "rolls_made"]}),
        ("Times", {"fields": ["created_at", "started_at", "changed_at", "finished_at"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seat_set")

    def seated(self, game: Game) -> str:
        return ", ".join(map(str, game.seat_set.all()))

    def history(self, game: Game) -> str:
        moves = reverse("admin:games_move_changelist")
        return format_html('<a href="{}?game={}">Entries: {}</a>', moves, game.pk, game.turn)

    def dice_secret(self, game: Game) -> str:
        return game.revealed_secret or ("Hidden until the game is over" if game.secret else "None")


@admin.register(Move)
class MoveAdmin(ReadOnly, KeepsSecrets):
    list_display = ["__str__", "game", "rolls", "house", "trios", "played_at"]
    list_select_related = ["game"]
    search_fields = ["game__public_id__exact"]
    search_help_text = "A game's id."
    ordering = ["-pk"]
    show_full_result_count = False


@admin.register(Seat)
class SeatAdmin(ReadOnly, KeepsSecrets):
    list_display = ["__str__", "game", "number", "player", "result", "finished_at"]
    list_select_related = ["game", "player"]
    ordering = ["-pk"]
    show_full_result_count = False
