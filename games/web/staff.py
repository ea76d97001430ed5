"""Who runs the site. An owner is staff and a superuser; a moderator is staff alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.refusals import Conflict, Forbidden
from games.registry import desk

View = Callable[..., HttpResponseBase]


class LastOwner(Conflict):
    message = gettext_lazy("The site needs an owner. Make someone else an owner first.")


def is_staff(user: User | AnonymousUser) -> bool:
    return user.is_active and user.is_staff


def is_owner(user: User | AnonymousUser) -> bool:
    return is_staff(user) and user.is_superuser


def staff_users() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_staff=True)


def owners() -> QuerySet[User]:
    return staff_users().filter(is_superuser=True).order_by("pk")


def is_last_owner(user: User, *, lock: bool = False) -> bool:
    """With the lock, two owners who leave at once cannot leave none."""
    return list(owners().select_for_update(no_key=True) if lock else owners()) == [user]


def acting_user(request: HttpRequest) -> User:
    """For a view behind one of the guards below."""
    return cast(User, request.user)


def desk_count(request: HttpRequest) -> int | None:
    """How many things need this visitor at the desk, or None if they are not staff."""
    if settings.SESSION_COOKIE_NAME not in request.COOKIES or not is_staff(request.user):
        return None
    user = acting_user(request)
    return sum(section.count(user) for section in desk.sections_for(user))


def staff_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            # A form's address cannot be opened again after logging in.
            is_page = request.method in ("GET", "HEAD")
            return redirect_to_login(request.get_full_path() if is_page else reverse("desk"))
        if not is_staff(request.user):
            message = _("This page is for the site's staff, and you are logged in as %(name)s.")
            raise Forbidden(message % {"name": request.user.get_username()})
        return view(request, *args, **kwargs)

    return guarded


def owner_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not is_owner(request.user):
            raise Forbidden(_("Only an owner of the site can do that."))
        return view(request, *args, **kwargs)

    return staff_only(guarded)
