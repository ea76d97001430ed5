"""The admin, in which owners can only look. Changes are made at the desk, which logs them."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.functional import lazy

from games.refusals import Forbidden
from games.web import site
from games.web.staff import is_owner

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    TabularInline = admin.TabularInline[Any, Any]
else:
    ModelAdmin, TabularInline = admin.ModelAdmin, admin.TabularInline

# Each word of a search adds to the query, and SQLite limits a query's depth.
MAX_SEARCH_LENGTH = 254
# A longer foreign key overflows in SQLite.
MAX_ID_DIGITS = 18


class ReadOnlySite(admin.AdminSite):
    """Its rules hold for every model, even one that a library registers."""

    site_header = site_title = lazy(lambda: f"{site.current().name} admin", str)()
    index_title = "Look at the data. To change something, use the desk."

    def has_permission(self, request: HttpRequest) -> bool:
        return is_owner(request.user)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def only_looking(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method not in ("GET", "HEAD") and view != self.logout:
                raise Forbidden("The admin can only look. To change something, use the desk.")
            if fault := _fault_in_query(request):
                messages.error(request, fault)
                return redirect(request.path)
            return view(request, *args, **kwargs)

        return super().admin_view(only_looking, cacheable)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


def _fault_in_query(request: HttpRequest) -> str:
    if any(len(request.GET.get(name, "")) > MAX_SEARCH_LENGTH for name in ("q", "term")):
        return f"That search is too long: the limit is {MAX_SEARCH_LENGTH} characters."
    if any("\0" in value for _name, values in request.GET.lists() for value in values):
        return "A search cannot contain control characters."
    return ""


class _NoChanges:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyInline(_NoChanges, TabularInline):
    pass


class ReadOnlyAdmin(_NoChanges, ModelAdmin):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the filters that pages offer. `?secret__startswith=a` would give a secret away."""
        listed = {each[0] if isinstance(each, tuple) else each for each in self.list_filter}
        is_link = lookup in ("game", "player") and len(value) <= MAX_ID_DIGITS
        is_offered = is_link or lookup.split("__")[0] in listed
        return is_offered and super().lookup_allowed(lookup, value, request)
