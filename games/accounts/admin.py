"""The admin's view of players and accounts."""

import allauth.account.admin
import allauth.mfa.admin
import allauth.usersessions.admin  # noqa: F401
import django.contrib.auth.admin  # noqa: F401 (these register models that are taken out below)
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.urls import reverse
from django.utils.html import format_html

from games.accounts.second_step.admin_login import AdminLoginForm
from games.models import Player
from games.web.admin import ReadOnlyAdmin
from games.web.models.tokens import ApiToken

# Their own pages offer changes, and show the secrets of the second step and session keys.
admin.site.unregister([Authenticator, EmailAddress, Group, User, UserSession])
admin.site.login_form = AdminLoginForm


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "user", "language", "created_at", "games"]
    list_filter = [("user", admin.EmptyFieldListFilter), "language"]
    list_select_related = ["user"]
    search_fields = ["name"]
    ordering = ["-pk"]
    fields = ["name", "user", "language", "created_at", "games"]

    def games(self, player: Player) -> str:
        seats = reverse("admin:games_seat_changelist")
        return format_html('<a href="{}?player={}">Seats</a>', seats, player.pk)


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "player", "created_at"]
    list_select_related = ["player"]
    search_fields = ["name", "player__name"]
    fields = ["name", "player", "created_at"]


@admin.register(User)
class AccountAdmin(ReadOnlyAdmin):
    list_display = ["username", "address", "is_active", "is_staff", "date_joined", "last_login"]
    list_filter = ["is_active", "is_staff", "is_superuser"]
    search_fields = ["username", "player__mailbox__address", "player__mailbox__asked_address"]
    list_select_related = ["player__mailbox"]
    ordering = ["username"]
    fields = [
        "username",
        "player",
        "address",
        "is_active",
        "is_staff",
        "is_superuser",
        "date_joined",
        "last_login",
    ]
    readonly_fields = ["player", "address"]

    @admin.display(description="confirmed address")
    def address(self, user: User) -> str:
        player = getattr(user, "player", None)
        return player.mailbox.address if player and hasattr(player, "mailbox") else ""
