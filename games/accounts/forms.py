"""The forms of accounts: allauth's in this site's words, and the site's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games import names
from games.accounts import addresses, recovery
from games.models.player import Challengers
from games.refusals import BadField
from games.web import site
from games.web.forms import RawTextField, TickField

_PASSWORD_HELP = _("At least 8 characters, and not a common one.")


@contextmanager
def as_validation_error() -> Iterator[None]:
    """Lets a form use a check that raises `BadField`."""
    try:
        yield
    except BadField as refusal:
        raise forms.ValidationError(str(refusal)) from None


class TypedField(RawTextField):
    """Text that a refused page shows again, cut short and without control characters."""

    def prepare_value(self, value: str | None) -> str:
        return names.printable((value or "")[: recovery.MAX_PASTED_LENGTH])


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
        "email": (_("E-mail address (optional)"), _("With one, you can reset a lost password.")),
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
            with as_validation_error():
                self.address = addresses.clean_address(typed)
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


class AddressForm(forms.Form):
    email = TypedField()

    def clean_email(self) -> str:
        with as_validation_error():
            return addresses.clean_address(self.cleaned_data["email"])


class UsernameForm(forms.Form):
    """`renaming` checks the name, as it must hold a lock for that."""

    username = TypedField()


class RecoveryLinkForm(forms.Form):
    link = TypedField()

    def clean(self) -> dict[str, str]:
        """Either a device's `code`, or the `path` of a link."""
        with as_validation_error():
            code = recovery.pasted_code(text := self.cleaned_data["link"])
            return {"code": code, "path": "" if code else recovery.pasted_path(text)}


class ComingBackForm(forms.Form):
    warned = RawTextField()
    # The id of the guest whom the page named, so that a yes covers no other guest.
    join = forms.IntegerField(required=False)


class PrivacyForm(forms.Form):
    challengers = forms.ChoiceField(choices=Challengers.choices)
    profile_hidden = TickField()


class TokenForm(forms.Form):
    name = RawTextField()

    def clean_name(self) -> str:
        if not self.cleaned_data["name"].strip():
            text = _("Give the token a name, so that you can tell it from others.")
            raise forms.ValidationError(text)
        with as_validation_error():
            return names.clean_name(self.cleaned_data["name"])


class RevokeTokenForm(forms.Form):
    token = forms.IntegerField()


class EndLoginForm(forms.Form):
    end = forms.RegexField(r"^(all|[0-9]{1,30})\Z")
