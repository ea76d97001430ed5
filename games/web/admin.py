"""What every feature's admin pages share."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.functional import lazy

from games.web import site

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    Inline = admin.TabularInline[Any, Any]
else:
    ModelAdmin, Inline = admin.ModelAdmin, admin.TabularInline

admin.site.site_header = admin.site.site_title = lazy(lambda: f"{site.current().name} admin", str)()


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
