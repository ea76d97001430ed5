from django import forms

from games.web.forms import RawTextField, TickField


class PlayAgainForm(forms.Form):
    nonce = RawTextField()


class HideForm(forms.Form):
    hidden = TickField()
