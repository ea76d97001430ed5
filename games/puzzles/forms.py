from enum import StrEnum

from django import forms
from django.utils.translation import gettext_lazy as _

from games.puzzles.daily import GREATEST_OFFSET, LEAST_OFFSET, MINUTE
from games.puzzles.puzzle import Kind
from games.reasons import Reason
from games.rules import Face, RuleSet
from games.web.forms import OptionalField, RawTextField


class TryForm(forms.Form):
    """`played` has the moves so far, with commas between. `move` is the new one."""

    played = RawTextField()
    move = OptionalField(widget=forms.MultipleHiddenInput)
    give_up = RawTextField()

    def clean_played(self) -> list[str]:
        return [text for text in self.cleaned_data["played"].split(",") if text]


class _EnumField(OptionalField):
    def __init__(self, name: str, members: type[StrEnum]) -> None:
        super().__init__()
        self.name, self.members = name, members

    def to_python(self, value: str | None) -> StrEnum | None:
        try:
            return self.members(value) if value else None
        except ValueError:
            raise forms.ValidationError(
                _("“%(field)s” must be one of these: %(choices)s."),
                params={"field": self.name, "choices": ", ".join(self.members)},
            ) from None


class TrainerForm(forms.Form):
    """What to train. `again` marks the verdict on a repeated try, which is not rated."""

    kind = _EnumField("kind", Kind)
    face = _EnumField("face", Face)
    mistake = _EnumField("mistake", Reason)
    rules = _EnumField("rules", RuleSet)
    again = forms.BooleanField(required=False)


class MonthForm(forms.Form):
    month = forms.DateField(input_formats=["%Y-%m"], required=False)


class OffsetForm(forms.Form):
    """Minutes ahead of UTC."""

    offset = forms.IntegerField(
        min_value=LEAST_OFFSET // MINUTE, max_value=GREATEST_OFFSET // MINUTE
    )
