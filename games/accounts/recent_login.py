"""Asking for the password again, in case someone else has found a browser logged in."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.accounts import limits
from games.refusals import BadField
from games.web.forms import RawTextField, cleaned_or_refused

RECENT = timedelta(minutes=15)
SESSION_KEY = "password_given_at"


class PasswordForm(forms.Form):
    password = RawTextField()


def record(request: HttpRequest) -> None:
    request.session[SESSION_KEY] = timezone.now().timestamp()


def password_needed(request: HttpRequest) -> bool:
    """Never for a guest, who has none."""
    if not request.user.is_authenticated:
        return False
    given_at: float = request.session.get(SESSION_KEY, 0)
    return given_at < (timezone.now() - RECENT).timestamp()


def require(request: HttpRequest) -> None:
    """Raise `BadField` unless the login is recent, or the form has the right `password`."""
    if not (isinstance(request.user, User) and password_needed(request)):
        return
    password = cleaned_or_refused(PasswordForm(request.POST))["password"]
    if not password:
        raise BadField(_("Type your password too, to show that it is you."))
    limits.spend_guess(request, request.user)
    if not request.user.check_password(password):
        raise BadField(_("That is not your current password."))
    record(request)


def required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a whole page of an account: ask for the password first, and then come back."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if password_needed(request):
            return redirect_to_login(request.path, "confirm-password")
        return view(request, **arguments)

    return never_cache(login_required(wrapper))
