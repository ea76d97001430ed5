"""The admin's view of games, seats and moves. It can only look."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.models import Game, Move, Seat
from games.models.game import PUBLIC_ID
from games.play import history
from games.web.admin import ReadOnlyAdmin, ReadOnlyInline

SEATS_SEARCHED = 20_000


class ListWithSeats(ChangeList):
    """Naming a seat reads all its game's seats, so fetch those of a whole page in one query."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        rows = list(self.result_list)
        games = history.with_seats(row if isinstance(row, Game) else row.game for row in rows)
        by_id = {game.pk: game for game in games}
        for row in rows:
            if isinstance(row, Seat):
                row.game = by_id[row.game_id]


class NamesSeats(ReadOnlyAdmin):
    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ListWithSeats


class SeatInline(ReadOnlyInline):
    model = Seat
    fields = ["number", "name", "player", "bot", "taken", "nonce", "result"]


@admin.register(Game)
class GameAdmin(NamesSeats):
    list_display = ["public_id", "seated", "status", "rules", "turn", "winners", "changed_at"]
    list_filter = ["status", "ended", "players", "rules", "public", "rated", "imported"]
    search_fields = ["public_id__exact", "seat__name"]
    search_help_text = "A game's id, a username, or part of a name in a recent game."
    ordering = ["-pk"]
    show_full_result_count = False
    inlines = [SeatInline]
    fieldsets = [
        (None, {"fields": ["public_id", "creator", "status", "winners", "ended", "history"]}),
        ("Table", {"fields": ["house", "trios", "to_move", "rolls", "waiting_for", "deadline"]}),
        (
            "Set-up",
            {"fields": ["rules", "players", "clock", "public", "rated", "plain", "hotseat"]},
        ),
        ("Dice", {"fields": ["commitment", "dice_secret", "rolls_made"]}),
        ("Times", {"fields": ["created_at", "started_at", "changed_at", "finished_at"]}),
    ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        """Two index look-ups and one bounded scan, so that it stays fast as the site grows."""
        term = search_term.strip()
        if not term:
            return queryset, False
        if PUBLIC_ID.fullmatch(term) and (found := queryset.filter(public_id=term)).exists():
            return found, False
        newest = Seat.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
        named = Seat.objects.filter(pk__gt=newest - SEATS_SEARCHED, name__icontains=term)
        held = Seat.objects.filter(player__user__username=term)
        games = named.order_by().values("game").union(held.order_by().values("game"))
        return queryset.filter(pk__in=games), False

    def seated(self, game: Game) -> str:
        return ", ".join(map(str, game.seats))

    def history(self, game: Game) -> str:
        moves = reverse("admin:games_move_changelist")
        return format_html('<a href="{}?game={}">Entries: {}</a>', moves, game.pk, game.turn)

    def dice_secret(self, game: Game) -> str:
        return game.revealed_secret or ("Hidden until the game is over" if game.secret else "None")


@admin.register(Move)
class MoveAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "game", "rolls", "house", "trios", "played_at"]
    list_select_related = ["game"]
    search_fields = ["game__public_id__exact"]
    search_help_text = "A game's id."
    ordering = ["-pk"]
    show_full_result_count = False


@admin.register(Seat)
class SeatAdmin(NamesSeats):
    list_display = ["__str__", "game", "number", "player", "result", "finished_at"]
    list_select_related = ["game", "player"]
    ordering = ["-pk"]
    show_full_result_count = False
