from functools import reduce
from operator import or_
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.models import User
from django.core.validators import RegexValidator
from django.db.models import Q
from django.http import HttpRequest
from django.urls import resolve
from django.utils.translation import gettext_lazy as _

from games import names
from games.accounts import recovery
from games.accounts.addresses import clean_address
from games.accounts.forms import SignupForm, as_validation_error
from games.club import invitations
from games.club.models.invitations import MAX_NOTE_LENGTH
from games.club.roles import Role
from games.models import Player
from games.notify.server import MailServer
from games.play import players
from games.refusals import BadField
from games.web.credentials import Purpose, guest_for


class TextField(forms.CharField):
    """Text that others will read, cleaned as chat is. With `rows`, it keeps its line breaks."""

    max_length: int

    def __init__(self, *, max_length: int, rows: int = 0, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows}) if rows else forms.TextInput()
        widget.attrs["dir"] = "auto"
        super().__init__(max_length=max_length, required=False, widget=widget, **options)
        self.keeps_lines = bool(rows)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        with as_validation_error():
            lines = text.splitlines() if self.keeps_lines else [text]
            return "\n".join(names.clean_line(line, self.max_length) for line in lines).strip()


class AddressField(forms.CharField):
    widget = forms.EmailInput

    def to_python(self, value: Any) -> str:
        with as_validation_error():
            return clean_address(text) if (text := super().to_python(value)) else ""


class IdentityForm(forms.Form):
    name = TextField(
        label=_("The site’s name"),
        help_text=_("At the top of each page, in mail, and when a link is shared."),
        max_length=names.MAX_LENGTH,
    )
    welcome = TextField(
        label=_("Welcome text"),
        help_text=_("On the first page, and on invitations."),
        max_length=600,
        rows=4,
    )
    contact = AddressField(
        label=_("Contact address"),
        help_text=_("At the foot of each page. Replies to the site’s mail go there."),
        required=False,
    )
    language = forms.ChoiceField(
        label=_("Default language"),
        help_text=_("For visitors whose browser asks for neither of these."),
        choices=settings.LANGUAGES,
    )
    privacy_note = TextField(
        label=_("Your words for the privacy page"),
        help_text=_("Such as who runs the site, and where its server is."),
        max_length=4000,
        rows=5,
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "=?" in name:  # In a mail's header, it starts encoded text.
            raise forms.ValidationError(_("A name cannot contain “=?”, which would garble mail."))
        return name


class AccessForm(forms.Form):
    access = forms.ChoiceField(choices=[("open", "open"), ("members", "members")])


class ChatForm(forms.Form):
    chat = forms.ChoiceField(choices=[("on", "on"), ("off", "off")])


_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
_ASCII = RegexValidator(r"\A[ -~]*\Z", _("A mail server takes no accented letters here."))


class MailServerForm(forms.Form):
    host = forms.RegexField(
        r"\A([A-Za-z0-9_-]{1,63}\.)*[A-Za-z0-9_-]{1,63}\Z",
        label=_("Mail server"),
        help_text=_("Such as smtp.example.org."),
        error_messages={"invalid": _("Type only the server’s name, such as smtp.example.org.")},
        max_length=253,
        strip=True,
        widget=forms.TextInput(_AS_TYPED),
    )
    port = forms.IntegerField(
        label=_("Port"),
        help_text=_("Usually 587 or 465."),
        initial=587,
        min_value=1,
        max_value=65535,
    )
    username = forms.CharField(
        label=_("Username at the mail server"),
        help_text=_("Often the mailbox’s address."),
        required=False,
        max_length=254,
        validators=[_ASCII],
        widget=forms.TextInput(_AS_TYPED),
    )
    # Not `password`, which is the owner's own.
    mail_password = forms.CharField(
        label=_("Password at the mail server"),
        help_text=_("Gmail and some others want an “app password”. It is never shown again."),
        required=False,
        max_length=1000,
        strip=False,
        validators=[_ASCII],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    sender = AddressField(label=_("Send the site’s mail from"))
    test_to = AddressField(label=_("Send a test mail to"))

    def __init__(self, *args: Any, saved: MailServer | None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.saved = saved
        if saved:
            shown = ("host", "port", "username", "sender")
            self.initial = {**self.initial, **{name: getattr(saved, name) for name in shown}}
        if saved and saved.password:
            self.fields["mail_password"].help_text = _("Leave it empty to keep the saved one.")

    def clean(self) -> None:
        data, saved = self.cleaned_data, self.saved
        if self.errors or bool(data["username"]) == bool(data["mail_password"]):
            return
        login = data["host"], data["port"], data["username"]
        if data["mail_password"]:
            self.add_error("username", _("Type the username that goes with this password."))
        # The saved password goes to no other server, whose keeper could read it.
        elif saved and login == (saved.host, saved.port, saved.username):
            data["mail_password"] = saved.password
        else:
            self.add_error("mail_password", _("Type the password for this server and username."))

    def server(self) -> MailServer:
        data = self.cleaned_data
        return MailServer(
            data["host"], data["port"], data["username"], data["mail_password"], data["sender"]
        )


class InvitationForm(forms.Form):
    note = TextField(
        label=_("Who is it for?"), help_text=_("A note for the staff."), max_length=MAX_NOTE_LENGTH
    )
    uses = forms.IntegerField(
        label=_("How many people may use it?"),
        help_text=_("Leave it empty for no limit."),
        initial=1,
        min_value=1,
        max_value=invitations.MOST_USES,
        required=False,
    )
    days = forms.IntegerField(
        label=_("For how many days?"),
        help_text=_("Leave it empty for no limit."),
        initial=invitations.USUAL_DAYS,
        min_value=1,
        max_value=invitations.MOST_DAYS,
        required=False,
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)
    why = TextField(label=_("Why? (optional)"), max_length=200)


class PasswordLinkForm(forms.Form):
    prefix = "link"

    why = TextField(label=_("Why? (optional)"), max_length=200)


class SearchForm(forms.Form):
    """The search box of any page of the desk."""

    q = TextField(max_length=names.MAX_NORMALIZED_LENGTH)

    @property
    def sought(self) -> str:
        return str(self.cleaned_data["q"]) if self.is_valid() else ""

    @property
    def refusal(self) -> BadField | None:
        return refusal_of(self)

    def contained_in(self, field: str) -> Q:
        """SQLite ignores letter case in ASCII alone, so the usual spellings are all tried."""
        text = self.sought
        spellings = {text, text.lower(), text.upper(), text.capitalize()}
        return reduce(or_, (Q((f"{field}__icontains", each)) for each in spellings))


def refusal_of(form: forms.Form) -> BadField | None:
    faults = [str(fault) for faults in form.errors.values() for fault in faults]
    return BadField(faults[0]) if faults else None


class InvitedSignupForm(SignupForm):
    """The usual sign-up, which also spends an invitation and can bring in a guest's games."""

    recovery_link = forms.CharField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    labels = SignupForm.labels | {
        "recovery_link": (
            _("Your recovery link"),
            _("Paste it here, and those games will be added to your account."),
        )
    }

    def __init__(self, *args: Any, key: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.key = key

    def clean_recovery_link(self) -> Player | None:
        if not (text := self.cleaned_data["recovery_link"]):
            return None
        with as_validation_error():
            token = resolve(recovery.pasted_path(text)).kwargs["token"]
        if guest := guest_for(token, Purpose.RECOVERY):
            return guest
        raise forms.ValidationError(_("That is not a recovery link that still works."))

    def on_account_stored(self, request: HttpRequest, user: User) -> None:
        if guest := self.cleaned_data["recovery_link"]:
            players.merge(guest, Player.objects.get(user=user))
        invitations.spend(self.key, user)
