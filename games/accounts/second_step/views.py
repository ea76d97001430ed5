"""Setting up and removing an authenticator app, and the recovery codes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.views import GenerateRecoveryCodesView
from allauth.mfa.totp.views import ActivateTOTPView
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import logins, recent_login
from games.accounts.second_step.forms import NewAppForm, use_up
from games.accounts.views.login import BadFieldStatusMixin
from games.models.transactions import writing

Type = Authenticator.Type
GET_OR_POST = ["GET", "HEAD", "POST"]


@require_safe
@recent_login.required
def overview(request: HttpRequest) -> HttpResponse:
    stored = own(request, Type.RECOVERY_CODES).first()
    context = {
        "app": own(request, Type.TOTP).first(),
        "passkeys": own(request, Type.WEBAUTHN).order_by("pk"),
        "is_on": bool(stored),
        "codes_left": len(stored.wrap().get_unused_codes()) if stored else 0,
    }
    return render(request, "accounts/second_step/overview.html", context)


class AddApp(BadFieldStatusMixin, ActivateTOTPView):  # type: ignore[misc]
    template_name = "accounts/second_step/add_app.html"
    form_class = NewAppForm

    def dispatch(self, request: HttpRequest) -> Any:
        if own(request, Type.TOTP).exists():
            return redirect("mfa_index")
        return super().dispatch(request)

    def form_valid(self, form: NewAppForm) -> Any:
        apps = own(self.request, Type.TOTP)
        with adding_a_way(self.request):
            if apps.exists():  # The form was sent twice at once.
                return redirect("mfa_index")
            response = super().form_valid(form)
            use_up(apps.get(), form.cleaned_data["code"])
            return response


add_app = require_http_methods(GET_OR_POST)(recent_login.required(AddApp.as_view()))


@require_http_methods(GET_OR_POST)
@recent_login.required
def remove(request: HttpRequest, number: int) -> HttpResponse:
    """An app or a passkey. With the last of them go the recovery codes."""
    ways = own(request, Type.TOTP, Type.WEBAUTHN)
    chosen = next((each for each in ways if each.pk == number), None)
    if chosen and request.method != "POST":
        context = {"name": chosen.data.get("name"), "is_last": len(ways) == 1}
        return render(request, "accounts/second_step/remove.html", context)
    if chosen:
        with writing():
            _lock_account(request)
            chosen.delete()
            if not own(request, Type.TOTP, Type.WEBAUTHN).exists():
                own(request, Type.RECOVERY_CODES).delete()
        messages.success(request, _("It has been removed."))
    return redirect("mfa_index")


@require_http_methods(GET_OR_POST)
@recent_login.required
def recovery_codes(request: HttpRequest) -> HttpResponse:
    """A POST replaces them."""
    stored = own(request, Type.RECOVERY_CODES).first()
    if stored is None:
        return redirect("mfa_index")
    if request.method == "POST":
        with writing():
            return cast(HttpResponse, GenerateRecoveryCodesView.as_view()(request))
    context = {"codes": stored.wrap().get_unused_codes()}
    return render(request, "accounts/second_step/codes.html", context)


def own(request: HttpRequest, *types: str) -> QuerySet[Authenticator]:
    found: QuerySet[Authenticator] = Authenticator.objects.filter(user=request.user, type__in=types)
    return found


@contextmanager
def adding_a_way(request: HttpRequest) -> Iterator[None]:
    """A transaction in which to add an app or a passkey."""
    with writing():
        _lock_account(request)
        is_first = not own(request, Type.TOTP, Type.WEBAUTHN).exists()
        yield
        if is_first:
            logins.end(logins.others(request))  # They have not passed the second step.


def _lock_account(request: HttpRequest) -> None:
    """So that an account has recovery codes exactly while it has an app or a passkey."""
    User.objects.select_for_update(no_key=True).get(pk=cast(User, request.user).pk)
