from django import forms

from games.web.forms import RawTextField, TickField


class AnswerForm(forms.Form):
    code = RawTextField()
    allow = TickField()
