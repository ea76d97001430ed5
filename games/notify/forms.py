from django import forms

from games.accounts.forms import TypedField, as_validation_error
from games.notify import devices
from games.refusals import BadField
from games.web.forms import RawTextField, TickField
from games.web.http import whole_number


class MailChoiceForm(forms.Form):
    mail = TickField()

    def clean_mail(self) -> bool:
        if "mail" not in self.data:  # It comes from a button, so its absence is not a "no".
            raise forms.ValidationError(BadField.message)
        return bool(self.cleaned_data["mail"])


class RemoveAddressForm(forms.Form):
    """The button names its address, so that a stale page cannot remove the other one."""

    address = forms.CharField(required=False)


class DeviceForm(forms.Form):
    endpoint = RawTextField()
    p256dh = RawTextField()
    auth = RawTextField()

    def clean(self) -> None:
        with as_validation_error():
            devices.check(**self.cleaned_data)


class RemoveDeviceForm(forms.Form):
    device = forms.IntegerField()


class VacationForm(forms.Form):
    days = TypedField()

    def clean_days(self) -> int | None:
        """`vacations.begin` refuses anything but a number of days that the player has."""
        return whole_number(self.cleaned_data["days"].strip())
