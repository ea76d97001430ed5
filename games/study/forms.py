from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.forms import RawTextField, TickField, WholeNumberField


class ReviewForm(forms.Form):
    """The step of a review to show. With no turn, it is the summary."""

    turn = WholeNumberField(error_messages={"invalid": "Not a turn."})
    show = forms.ChoiceField(
        choices=[("best", "best"), ("played", "played")],
        required=False,
        error_messages={"invalid_choice": _("The move to show is “best” or “played”.")},
    )


class AttemptForm(forms.Form):
    move = RawTextField()


class CoachForm(forms.Form):
    on = TickField()
