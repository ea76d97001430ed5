"""The pages that take a passkey. This module imports fido2, so `urls` loads it on first use."""

import json
from typing import Any

from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn.forms import AddWebAuthnForm, LoginWebAuthnForm

# allauth has no public way to put this challenge in a page. Its own view gives it only as JSON.
from allauth.mfa.webauthn.internal.auth import begin_authentication
from allauth.mfa.webauthn.views import AddWebAuthnView
from django import forms
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import names
from games.accounts import limits, logins, recent_login
from games.accounts.second_step.forms import CodeForm
from games.accounts.second_step.views import GET_OR_POST, adding_a_way, own
from games.refusals import BadField, Conflict

MAX_PASSKEYS = 10
NOT_ACCEPTED = _("That passkey was not accepted. Try again, or use another.")


class SecondStep(AuthenticateView):  # type: ignore[misc]
    """After the password: a code, or a passkey."""

    template_name = "accounts/second_step/log_in.html"
    form_class = CodeForm

    def post(self, request: HttpRequest) -> Any:
        if _is_valid(self.form):
            return self.form_valid(self.form)
        refusal = "" if isinstance(self.form, CodeForm) else NOT_ACCEPTED
        context = self.get_context_data() | {"refusal": refusal}
        return self.render_to_response(context, status=BadField.status)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        context["account"] = self.stage.login.user
        options = context["js_data"]["request_options"]
        if options["publicKey"].get("allowCredentials"):
            context["options"] = json.dumps(options)
        return context


class NewPasskeyForm(AddWebAuthnForm):  # type: ignore[misc]
    def clean_name(self) -> str:
        self.cleaned_data["name"] = names.clean_line(self.cleaned_data["name"], names.MAX_LENGTH)
        return str(super().clean_name())

    def clean_passwordless(self) -> bool:
        """Every passkey can log in alone, so its device must check a finger, a face or a PIN."""
        return True


class AddPasskey(AddWebAuthnView):  # type: ignore[misc]
    template_name = "accounts/second_step/add_passkey.html"
    form_class = NewPasskeyForm

    def dispatch(self, request: HttpRequest) -> Any:
        if own(request, Authenticator.Type.WEBAUTHN).count() >= MAX_PASSKEYS:
            raise Conflict(_("You have as many passkeys as an account can have. Remove one first."))
        return super().dispatch(request)

    def post(self, request: HttpRequest) -> Any:
        if _is_valid(form := self.get_form()):
            with adding_a_way(request):
                return self.form_valid(form)
        context = self.get_context_data() | {"refusal": NOT_ACCEPTED}
        return self.render_to_response(context, status=BadField.status)

    def get_initial(self) -> dict[str, str]:
        return {"name": logins.device(self.request.headers.get("User-Agent", ""))}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        options = context["js_data"]["creation_options"]
        options["publicKey"]["authenticatorSelection"] = {
            "residentKey": "required",
            "requireResidentKey": True,
            "userVerification": "required",
        }
        return context | {"options": json.dumps(options)}


second_step = require_http_methods(GET_OR_POST)(SecondStep.as_view())
add = require_http_methods(GET_OR_POST)(recent_login.required(AddPasskey.as_view()))


@require_http_methods(GET_OR_POST)
@never_cache
def log_in(request: HttpRequest) -> Any:
    """With a passkey alone. The device checks a finger, a face or a PIN, so that is two steps."""
    way_back = get_next_redirect_url(request)
    if request.user.is_authenticated:
        return HttpResponseRedirect(way_back or reverse("me"))
    limits.spend_login(request)  # Even a GET stores a session, for its challenge.
    form = LoginWebAuthnForm(request.POST if request.method == "POST" else None)
    if _is_valid(form):
        form.save()
        return perform_login(request, form.cleaned_data["credential"].user, redirect_url=way_back)
    context = {
        "options": json.dumps(begin_authentication()),
        "next": way_back,
        "refusal": NOT_ACCEPTED if form.is_bound else "",
    }
    status = BadField.status if form.is_bound else 200
    return render(request, "accounts/second_step/passkey_log_in.html", context, status=status)


def _is_valid(form: forms.Form) -> bool:
    """allauth lets these through from fido2, for JSON that has the wrong shape."""
    try:
        return form.is_valid()
    except (AttributeError, KeyError, RecursionError):
        if "credential" not in form.fields:
            raise
        return False
