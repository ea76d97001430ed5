"""allauth's forms, in this site's words."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games import names
from games.accounts import addresses
from games.refusals import BadField
from games.web import site

_PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class LabelledForm(forms.Form):
    """Gives each field a label and a line of help, and no placeholder to repeat the label."""

    labels: dict[str, tuple[Any, Any]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label, field.help_text = self.labels[name]
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs |= {"autocapitalize": "none", "spellcheck": "false"}


class SignupForm(LabelledForm, allauth.SignupForm):  # type: ignore[misc]
    address = ""
    labels = {
        "username": (_("Username"), _("Others see it. Any alphabet, but no spaces.")),
        "email": (_("E-mail address (optional)"), _("Without one, a lost password stays lost.")),
        "password1": (_("Password"), _PASSWORD_HELP),
        "password2": (_("Password again"), ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        username = self.fields["username"]
        username.widget.attrs |= {"maxlength": names.MAX_LENGTH, "dir": "auto"}
        username.validators = []  # the adapter's checks are stricter, and say so in our words
        if not (site.current().sends_mail or self.data.get("email")):
            del self.fields["email"]

    def clean_email(self) -> str:
        """Keep the address from allauth, which would store a copy of its own."""
        if typed := self.cleaned_data["email"]:
            try:
                self.address = addresses.clean_address(typed)
            except BadField as refusal:
                raise forms.ValidationError(str(refusal)) from None
            if addresses.owner(self.address):
                raise forms.ValidationError(addresses.AddressTaken.message)
        return ""

    def on_account_stored(self, request: HttpRequest, user: User) -> None:
        """Runs in the transaction that stores the account. A subclass may still refuse it."""


class LoginForm(LabelledForm, allauth.LoginForm):  # type: ignore[misc]
    labels = {"login": (_("Username or e-mail address"), ""), "password": (_("Password"), "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs |= {"autocomplete": "username", "dir": "auto"}


class ChangePasswordForm(LabelledForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    labels = {
        "oldpassword": (_("Current password"), ""),
        "password1": (_("New password"), _PASSWORD_HELP),
        "password2": (_("New password again"), ""),
    }


class ResetPasswordForm(LabelledForm, allauth.ResetPasswordForm):  # type: ignore[misc]
    labels = {"email": (_("E-mail address"), "")}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        owner = addresses.owner(email)
        self.users = [owner] if owner and owner.is_active else []
        return email


class ResetPasswordKeyForm(LabelledForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    labels = ChangePasswordForm.labels


class DeleteAccountForm(LabelledForm):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    labels = {"password": (_("Password"), "")}

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your current password."))
