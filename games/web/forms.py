"""Form fields that read a value as the site's documented forms do."""

from typing import Any

from django import forms

from games.refusals import BadField
from games.web.http import ticked, whole_number


class OptionalField(forms.Field):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)


class RawTextField(OptionalField):
    """Text exactly as it was sent, for a value that `play` cleans and checks for the API too."""

    def to_python(self, value: str | None) -> str:
        return value or ""


class TickField(OptionalField):
    """Like `BooleanField`, but "off" and "no" are false too."""

    def to_python(self, value: str | None) -> bool:
        return ticked(value)


class WholeNumberField(OptionalField):
    """Like `IntegerField`, but it takes only ASCII digits. Give it an "invalid" message."""

    def to_python(self, value: str | None) -> int | None:
        number = whole_number(value)
        if value and number is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number


def cleaned_or_refused(form: forms.BaseForm) -> dict[str, Any]:
    """Return the form's cleaned data, or raise its first error as a `BadField`."""
    for errors in form.errors.values():
        raise BadField(str(errors[0]))
    return form.cleaned_data
