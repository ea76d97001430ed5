"""Whether the games of a browser's guest go to the account that logs in there.

The phone may be borrowed, so they move only after a yes. The forms for a password and for signing
up carry the question. A login that has not answered it is led to a page that asks.
"""

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest

from games import names
from games.models import Player
from games.play import players
from games.web.identity import visitor

# The answer waits here while the second step is taken.
SESSION_KEY = "guest_games"


class AnswerForm(forms.Form):
    """A yes is the number of the guest whom the page named, so it covers no other guest."""

    guest_games = forms.CharField()

    def answer_about(self, guest: Player) -> bool | None:
        """None if the page did not ask about this guest."""
        given = self.cleaned_data["guest_games"] if self.is_valid() else ""
        return {str(guest.pk): True, "no": False}.get(given)


def player_of(user: User) -> Player:
    name = user.username[: names.MAX_LENGTH]
    return Player.objects.get_or_create(user=user, defaults={"name": name})[0]


def note_answer(request: HttpRequest, user: User) -> None:
    """Keep what the login or sign-up form answered, until that login is complete."""
    if guest := visitor(request).guest:
        form = AnswerForm(request.POST)
        # The pages always send the field. In the public interface, leaving it out is a yes.
        answer = form.answer_about(guest) if "guest_games" in form.data else True
        request.session[SESSION_KEY] = {_question(guest, user): answer}


def noted_answer(request: HttpRequest, user: User) -> bool | None:
    """None if this account has yet to be asked. False if there is no guest to ask about."""
    guest = visitor(request).guest
    answers: dict[str, bool | None] = request.session.get(SESSION_KEY, {})
    return answers.get(_question(guest, user)) if guest else False


def hand_over(request: HttpRequest, user: User) -> None:
    """Merge this browser's guest into the account. It cannot be undone."""
    if guest := visitor(request).guest:
        players.merge(guest, player_of(user))


def _question(guest: Player, user: User) -> str:
    return f"{guest.pk} to {user.pk}"
