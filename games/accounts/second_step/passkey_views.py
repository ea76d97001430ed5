"""The pages that take a passkey. This module imports fido2, so `urls` loads it on first use."""

import json
from typing import Any

from allauth.account.models import Login
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn.forms import AddWebAuthnForm, AuthenticateWebAuthnForm, LoginWebAuthnForm
from allauth.mfa.webauthn.internal import auth, flows
from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import names
from games.accounts import limits, logins, recent_login
from games.accounts.second_step.forms import CodeForm
from games.accounts.second_step.views import GET_OR_POST, after_adding, lock_account, own
from games.models.transactions import writing
from games.refusals import BadField, Conflict

MAX_PASSKEYS = 10
NOT_ACCEPTED = _("That passkey was not accepted. Try again, or use another.")


class SecondStep(AuthenticateView):  # type: ignore[misc]
    """After the password: a code, or a passkey."""

    http_method_names = ["get", "head", "post"]
    template_name = "accounts/second_step/log_in.html"
    form_class = CodeForm

    def post(self, request: HttpRequest) -> Any:
        if _is_valid(self.form):
            return self.form_valid(self.form)
        by_passkey = isinstance(self.form, AuthenticateWebAuthnForm)
        context = self.get_context_data() | {"refusal": NOT_ACCEPTED if by_passkey else ""}
        return self.render_to_response(context, status=BadField.status)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        account = self.stage.login.user
        context = {"form": self.auth_form, "account": account}
        if Authenticator.objects.filter(user=account, type=Authenticator.Type.WEBAUTHN).exists():
            context["options"] = json.dumps(auth.begin_authentication(account))
        return context


second_step = require_http_methods(GET_OR_POST)(SecondStep.as_view())


@require_http_methods(GET_OR_POST)
@never_cache
def log_in(request: HttpRequest) -> Any:
    """With a passkey alone. The device checks a finger, a face or a PIN, so that is two steps."""
    way_back = get_next_redirect_url(request)
    if request.user.is_authenticated:
        return HttpResponseRedirect(way_back or reverse("me"))
    limits.spend_login(request)  # Even a GET stores a session, for its challenge.
    if request.method == "POST" and _is_valid(form := LoginWebAuthnForm(request.POST)):
        passkey = form.cleaned_data["credential"]
        login = Login(user=passkey.user, redirect_url=way_back)
        return flows.perform_passwordless_login(request, passkey, login)
    return _page(request, "passkey_log_in", auth.begin_authentication(), next=way_back)


@require_http_methods(GET_OR_POST)
@recent_login.required
def add(request: HttpRequest) -> HttpResponse:
    if own(request, Authenticator.Type.WEBAUTHN).count() >= MAX_PASSKEYS:
        raise Conflict(_("You have as many passkeys as an account can have. Remove one first."))
    name = request.POST.get("name", logins.device(request.headers.get("User-Agent", "")))
    if request.method == "POST":
        name = names.clean_line(name, names.MAX_LENGTH)
        fields = {"name": name, "credential": request.POST.get("credential"), "passwordless": True}
        if _is_valid(form := AddWebAuthnForm(fields, user=request.user)):
            with writing():
                lock_account(request)
                _passkey, first_codes = flows.add_authenticator(
                    request, form.cleaned_data["name"], form.cleaned_data["credential"]
                )
                return after_adding(request, is_first=bool(first_codes))
    options = auth.begin_registration(request.user, passwordless=True)
    return _page(request, "add_passkey", options, name=name)


def _is_valid(form: forms.Form) -> bool:
    """allauth lets these through from fido2, for JSON that has the wrong shape."""
    try:
        return form.is_valid()
    except (AttributeError, KeyError, RecursionError):
        if "credential" not in form.fields:
            raise
        return False


def _page(request: HttpRequest, template: str, options: object, **context: Any) -> HttpResponse:
    """The first showing, or the one after a refused POST."""
    failed = request.method == "POST"
    context |= {"options": json.dumps(options), "refusal": NOT_ACCEPTED if failed else ""}
    status = BadField.status if failed else 200
    return render(request, f"accounts/second_step/{template}.html", context, status=status)
