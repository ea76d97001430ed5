from django import forms
from django.utils.translation import gettext as _

from games import play
from games.models import Player
from games.refusals import BadField
from games.rules import MAX_PLAYERS
from games.social import challenges, lobby
from games.table.forms import JoinForm, NewGameForm
from games.web.forms import (
    OptionalField,
    RawTextField,
    TickField,
    cleaned_or_refused,
)
from games.web.http import whole_number


class ChallengeForm(JoinForm):
    # The ids of seats at the player's past games.
    opponents = OptionalField(widget=forms.MultipleHiddenInput)
    username = RawTextField()
    rules = RawTextField()
    rated = TickField()
    plain = TickField()
    clock = NewGameForm.base_fields["clock"]
    first_to = NewGameForm.base_fields["first_to"]

    def setup(self, player: Player | None) -> play.Setup:
        data = cleaned_or_refused(self)
        seats, usernames = data["opponents"], data["username"].replace(",", " ").split()
        if not 0 < len(seats) + len(usernames) < MAX_PLAYERS:
            raise BadField(_("Choose one, two or three players to challenge."))
        chosen = [challenges.past_opponent(player, whole_number(seat)) for seat in seats]
        invited = list(dict.fromkeys([*chosen, *map(challenges.account_named, usernames)]))
        return play.Setup(
            players=len(invited) + 1,
            invited=invited,
            rules=data["rules"],
            rated=data["rated"],
            plain=data["plain"],
            clock=data["clock"],
            first_to=1 if data["first_to"] is None else data["first_to"],
        )


class RematchForm(forms.Form):
    nonce = RawTextField()
    # The id of the latest rematch when the form was drawn, or "". A program may leave it out.
    last_offer = OptionalField()


class MessageForm(forms.Form):
    text = RawTextField()
    phrase = RawTextField()


class MessageReportForm(forms.Form):
    reason = RawTextField()
    block = TickField()


class LinesForm(forms.Form):
    """Asks for the messages with an id above `since`. `read` says that the chat is on show."""

    since = forms.IntegerField(required=False)
    read = TickField()


class BlocksForm(forms.Form):
    """Each button sends one field: an account to block, or the id of a row to delete."""

    username = OptionalField()
    unblock = forms.IntegerField(required=False)
    unmute = forms.IntegerField(required=False)


class PollForm(forms.Form):
    """A waiting page sends `here=on` while it is in view, and `off` as it is hidden or closed."""

    here = RawTextField()
    version = RawTextField()


class RowsField(OptionalField):
    """The game ids in the rows of one of the lobby's lists."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        ids = (whole_number(text) or lobby.BLANK for text in (value or [])[: lobby.MAX_OPEN + 1])
        return [pk if 0 <= pk < 2**63 else lobby.GONE for pk in ids]


class LobbyForm(forms.Form):
    """What a polling lobby page has on show. `seen` is a checksum of it."""

    seen = RawTextField()
    open = RowsField()
    watch = RowsField()
