from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import names, play
from games.models import Player, Result
from games.models.seat import Bot
from games.refusals import BadField
from games.rules import MAX_PLAYERS, RuleSet
from games.web.forms import (
    OptionalField,
    RawTextField,
    TickField,
    WholeNumberField,
    cleaned_or_refused,
)

# The filter that lists only games that are not over, however many there are.
CURRENT = "current"
FRIENDS, COMPUTER, DEVICE = "friends", "computer", "device"
_NO_SUCH_FILTER = {"invalid_choice": _("There is no such filter.")}


class JoinForm(forms.Form):
    name = RawTextField()
    nonce = RawTextField()


class DetourForm(forms.Form):
    name = RawTextField()
    language = RawTextField()

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"])[: names.MAX_LENGTH]


class StartForm(forms.Form):
    bot = RawTextField()
    seated = WholeNumberField(error_messages={"invalid": _("A game has 2, 3 or 4 players.")})


class HereForm(forms.Form):
    here = TickField()


class SeatForm(forms.Form):
    seat = WholeNumberField(error_messages={"invalid": _("A seat is a number from 1 to 4.")})


class NewGameForm(JoinForm):
    """It only reads the choices. `Setup.check` says which of them are allowed together."""

    clock = WholeNumberField(error_messages={"invalid": _("A clock is a whole number of seconds.")})
    players = WholeNumberField(error_messages={"invalid": _("A game has 2, 3 or 4 players.")})
    first_to = WholeNumberField(
        error_messages={"invalid": _("A match is played to a number of wins from 1 to 15.")}
    )
    rules = RawTextField()
    bots = OptionalField(widget=forms.MultipleHiddenInput)
    names = OptionalField(widget=forms.MultipleHiddenInput)
    hotseat = TickField()
    public = TickField()
    rated = TickField()
    plain = TickField()
    # The page's own fields. It sends those of every choice of `against`, even the hidden ones.
    against = RawTextField()
    level = RawTextField()
    # From a button that starts a game at once: the level in `bots` takes every other seat.
    quick = TickField()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        other_seats = min(max((data.get("players") or 0) - 1, 0), MAX_PLAYERS - 1)
        if data["against"] == DEVICE:
            data.update(hotseat=True, bots=[], public=False, rated=False, clock=None)
        elif data["against"] == COMPUTER:
            data.update(bots=[data["level"] or Bot.EASY] * other_seats, public=False, rated=False)
        elif data["against"] == FRIENDS:
            data["bots"] = data["bots"][:other_seats]
        elif data["against"]:
            self.add_error("against", _("Choose who plays."))
        elif data["quick"]:
            data["bots"] = data["bots"][:1] * other_seats
        return data

    @property
    def shown_against(self) -> str:
        """The page's first choice. A link makes it with `hotseat` or `bots`."""
        data = self.cleaned_data
        if data.get("against"):
            return str(data["against"])
        return DEVICE if data["hotseat"] else COMPUTER if any(data["bots"]) else FRIENDS

    @property
    def shown_level(self) -> str:
        data = self.cleaned_data
        asked_for = [data["level"], *data["bots"]]
        return next((level for level in asked_for if level in Bot.values), Bot.EASY)

    @property
    def has_options(self) -> bool:
        """Whether something in the folded part of the page differs from its default."""
        data = self.cleaned_data
        return (
            any(self[name].value() for name in ("clock", "public", "rated", "plain"))
            or data.get("first_to") not in (None, 1)
            or data["rules"] == RuleSet.PUBLISHER
            or (self.shown_against == FRIENDS and any(data["bots"]))
        )

    def setup(self) -> play.Setup:
        data = cleaned_or_refused(self)
        return play.Setup(
            players=data["players"] or 0,
            rules=data["rules"],
            bots=[bot for bot in data["bots"] if bot],
            hotseat=data["hotseat"],
            hotseat_names=data["names"],
            public=data["public"],
            rated=data["rated"],
            plain=data["plain"],
            clock=data["clock"],
            first_to=1 if data["first_to"] is None else data["first_to"],
        )

    def name_of(self, player: Player | None) -> str:
        """A game against the computer needs no name."""
        data = self.cleaned_data
        is_alone = data["against"] == COMPUTER or (data["quick"] and data["bots"])
        if is_alone and not data["name"].strip():
            return (player and player.name) or str(_("Guest"))
        return str(data["name"])


class HistoryForm(forms.Form):
    # Room for all the names that the list shows for one game.
    MAX_OPPONENT_LENGTH = 200

    opponent = RawTextField()
    result = forms.ChoiceField(
        required=False,
        choices=[
            ("", _("Any")),
            (CURRENT, _("In play")),
            (Result.WON, _("Won")),
            (Result.LOST, _("Lost")),
            (Result.VOID, _("No winner")),
        ],
        error_messages=_NO_SUCH_FILTER,
    )
    players = forms.TypedChoiceField(
        required=False,
        choices=[("", _("Any")), (2, "2"), (3, "3"), (4, "4")],
        coerce=int,
        empty_value=None,
        error_messages=_NO_SUCH_FILTER,
    )

    def clean_opponent(self) -> str:
        try:
            return names.clean_line(self.cleaned_data["opponent"], self.MAX_OPPONENT_LENGTH)
        except BadField as refusal:
            raise forms.ValidationError(str(refusal)) from None
