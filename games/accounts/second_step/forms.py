"""allauth's forms for a typed code, with a limit on guesses, and no second use of a code."""

import time
from typing import Any

from allauth.core import context
from allauth.mfa import app_settings
from allauth.mfa.adapter import get_adapter
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms
from django.utils.translation import gettext_lazy as _

from games.accounts import limits
from games.accounts.forms import LabelledForm
from games.models.transactions import writing


def _code_field() -> forms.CharField:
    attributes = {"autocomplete": "one-time-code", "inputmode": "numeric"}
    return forms.CharField(max_length=20, widget=forms.TextInput(attributes))


class CodeForm(LabelledForm, AuthenticateForm):  # type: ignore[misc]
    code = _code_field()
    labels = {"code": (_("Code"), _("From your authenticator app, or one of your recovery codes."))}

    def clean_code(self) -> str:
        limits.spend_code(context.request, self.user)
        with writing():
            code: str = super().clean_code()
            if self.authenticator.type == Authenticator.Type.TOTP:
                use_up(self.authenticator, code)
        return code


class NewAppForm(LabelledForm, ActivateTOTPForm):  # type: ignore[misc]
    code = _code_field()
    labels = {"code": (_("The six digits that the app shows"), "")}

    def __init__(self, *, data: Any = None, **kwargs: Any) -> None:
        # allauth makes a new secret for each blank form, but a phone may reload the page while its
        # owner is in the app.
        super().__init__(data={}, **kwargs)
        self.data, self.is_bound = data or {}, data is not None


def use_up(app: Authenticator, code: str) -> None:
    """Refuse a code that has been used. allauth notes that in a cache, which is per process."""
    locked = Authenticator.objects.select_for_update().get(pk=app.pk)
    now, digits = time.time(), "".join(filter(str.isdigit, code))
    lifetime = app_settings.TOTP_PERIOD * (2 * app_settings.TOTP_TOLERANCE + 1)
    used = {each: at for each, at in locked.data.get("used", {}).items() if at > now - lifetime}
    if digits in used:
        raise get_adapter().validation_error("incorrect_code")
    locked.data["used"] = used | {digits: now}
    locked.save(update_fields=["data"])
