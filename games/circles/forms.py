from django import forms

from games.web.forms import RawTextField, TickField


class PlayAgainForm(forms.Form):
    nonce = RawTextField()
    like = RawTextField()  # The game whose terms the page showed.


class HideForm(forms.Form):
    hidden = TickField()
