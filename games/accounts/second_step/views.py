"""Setting up and removing an authenticator app, and the recovery codes."""

from typing import cast

from allauth.mfa.adapter import get_adapter
from allauth.mfa.base.internal.flows import delete_and_cleanup
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal import flows as codes
from allauth.mfa.totp.internal import flows as apps
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import logins, recent_login
from games.accounts.second_step.forms import NewAppForm, use_up
from games.models.transactions import writing
from games.refusals import BadField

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


@require_http_methods(GET_OR_POST)
@recent_login.required
def add_app(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = NewAppForm(request.POST if request.method == "POST" else None, user)
    if own(request, Type.TOTP).exists():
        return redirect("mfa_index")
    if form.is_valid():
        with writing():
            lock_account(request)
            if own(request, Type.TOTP).exists():
                return redirect("mfa_index")
            app, first_codes = apps.activate_totp(request, form)
            use_up(app, form.cleaned_data["code"])
            return after_adding(request, is_first=bool(first_codes))
    url = get_adapter().build_totp_url(user, form.secret)
    context = {"form": form, "app_url": url, "qr_code": get_adapter().build_totp_svg(url)}
    status = BadField.status if form.is_bound else 200
    return render(request, "accounts/second_step/add_app.html", context, status=status)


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
            lock_account(request)
            delete_and_cleanup(request, chosen)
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
            codes.generate_recovery_codes(request)
        return redirect("mfa_view_recovery_codes")
    context = {"codes": stored.wrap().get_unused_codes()}
    return render(request, "accounts/second_step/codes.html", context)


def own(request: HttpRequest, *types: str) -> QuerySet[Authenticator]:
    found: QuerySet[Authenticator] = Authenticator.objects.filter(user=request.user, type__in=types)
    return found


def lock_account(request: HttpRequest) -> None:
    """So that an account has recovery codes exactly while it has an app or a passkey."""
    User.objects.select_for_update(no_key=True).get(pk=cast(User, request.user).pk)


def after_adding(request: HttpRequest, is_first: bool) -> HttpResponse:
    if not is_first:
        return redirect("mfa_index")
    logins.end(logins.others(request))  # They have not passed the second step.
    return redirect("mfa_view_recovery_codes")
