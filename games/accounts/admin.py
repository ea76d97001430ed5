"""The admin's view of players and accounts. It can look, and it can bar an account."""

from typing import Any

import allauth.account.admin
import allauth.mfa.admin
import allauth.usersessions.admin  # noqa: F401 (these register models that are taken out below)
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.accounts import desk
from games.accounts.second_step.admin_login import AdminLoginForm
from games.models import Player
from games.web.admin import Inline, KeepsSecrets, NoAddingOrDeleting, ReadOnly
from games.web.models.tokens import ApiToken
from games.web.staff import acting_user

# Its action would confirm an address behind its owner's back.
admin.site.unregister(EmailAddress)
# Their pages would give away the secrets of the second step, and session keys.
admin.site.unregister([Authenticator, UserSession])
admin.site.unregister(User)
admin.site.login_form = AdminLoginForm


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

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "is_active" in form.changed_data:
            act = desk.SUSPENSION_LIFTED if obj.is_active else desk.SUSPENDED
            player = Player.objects.filter(user=obj).first()
            act.log(acting_user(request), player=player, why="/admin/")
