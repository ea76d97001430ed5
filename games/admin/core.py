"""The admin's view of games, players and accounts. It can look, and it can bar an account."""

from typing import TYPE_CHECKING, Any

import allauth.account.admin  # noqa: F401 (registers EmailAddress, which is taken out below)
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.models import Game, Move, Player, Seat
from games.models.tokens import ApiToken

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    Inline = admin.TabularInline[Any, Any]
else:
    ModelAdmin, Inline = admin.ModelAdmin, admin.TabularInline

admin.site.site_header = admin.site.site_title = "Treehouse admin"
# Its action would confirm an address behind its owner's back.
admin.site.unregister(EmailAddress)
admin.site.unregister(User)


class NoAddingOrDeleting:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(NoAddingOrDeleting):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class KeepsSecrets(ModelAdmin):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A filter such as `?secret__startswith=a` would give one away, a digit at a time."""
        secret = {"secret", "key", "digest"} & set(lookup.split("__"))
        return not secret and super().lookup_allowed(lookup, value, request)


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


@admin.register(Player)
class PlayerAdmin(ReadOnly, KeepsSecrets):
    list_display = ["__str__", "user", "language", "created_at", "games"]
    list_filter = [("user", admin.EmptyFieldListFilter), "language"]
    list_select_related = ["user"]
    search_fields = ["name"]
    ordering = ["-pk"]
    fields = ["name", "user", "language", "created_at", "games"]

    def games(self, player: Player) -> str:
        seats = reverse("admin:games_seat_changelist")
        return format_html('<a href="{}?player={}">Seats</a>', seats, player.pk)


@admin.register(Seat)
class SeatAdmin(ReadOnly, KeepsSecrets):
    list_display = ["__str__", "game", "number", "player", "result", "finished_at"]
    list_select_related = ["game", "player"]
    ordering = ["-pk"]
    show_full_result_count = False


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnly, KeepsSecrets):
    list_display = ["__str__", "player", "created_at"]
    list_select_related = ["player"]
    search_fields = ["name", "player__name"]
    fields = ["name", "player", "created_at"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return KeepsSecrets.has_delete_permission(self, request, obj)


class AddressInline(ReadOnly, Inline):
    model = EmailAddress
    fields = ["email", "verified"]


@admin.register(User)
class AccountAdmin(NoAddingOrDeleting, UserAdmin):  # type: ignore[type-arg]
    """Deleting an account resigns its games, so only its owner can. Untick "active" to bar it."""

    list_display = ["username", "email", "is_active", "is_staff", "date_joined", "last_login"]
    search_fields = ["username", "email"]
    readonly_fields = ["username", "player", "date_joined", "last_login"]
    inlines = [AddressInline]
    fieldsets = [
        (None, {"fields": ["username", "player", "password", "date_joined", "last_login"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]
