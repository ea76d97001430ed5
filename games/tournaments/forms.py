from collections.abc import Callable, Mapping
from dataclasses import fields
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.drawing import words
from games.models import Player
from games.play.setup import DAY
from games.refusals import BadField
from games.social.challenges import account_named
from games.tournaments import estimates
from games.tournaments.models import MAX_ENTRANTS, Entrant, System, Tournament
from games.tournaments.plan import USUAL_PAUSE, Plan
from games.web.forms import OptionalField, RawTextField, TickField, cleaned_or_refused
from games.web.http import ticked

PRESETS: dict[str, dict[str, Any]] = {
    System.SWISS: {"rounds": 4, "first_to": 2, "clock": 30, "pause": USUAL_PAUSE},
    System.ROUND_ROBIN: {"first_to": 1, "clock": DAY, "pause": 0, "deadline": 14 * DAY},
}
CLASSROOM = {"rounds": 4, "first_to": 1, "pause": 0}
CHOICES: dict[str, dict[str, list[int]]] = {
    System.SWISS: {
        "rounds": list(range(1, 13)),
        "first_to": [1, 2, 3, 5],
        "clock": [15, 30, 60, 120],
        "pause": [0, 30, 60, 120, 300, 600],
    },
    System.ROUND_ROBIN: {
        "first_to": [1, 2, 3, 5],
        "clock": [days * DAY for days in (1, 2, 3, 7)],
        "deadline": [days * DAY for days in (7, 14, 21, 28, 42, 60, 90)],
    },
}
LEAGUE_SIZES = (4, 8)
MAX_UTC_OFFSET = 14 * 60
UTC_OFFSETS = sorted({*range(-12 * 60, MAX_UTC_OFFSET + 1, 30), 345, 525, 765, 825})
CHECKBOXES = ("all_at_once", "rated", "listed")


def _match_length(first_to: int) -> str:
    return gettext("First to %(n)s") % {"n": first_to} if first_to > 1 else gettext("One game")


def _duration(seconds: int | None) -> str:
    return words.duration(seconds) if seconds else pgettext("no pause", "None")


_OPTION_TEXT: dict[str, Callable[[int], str]] = {"rounds": str, "first_to": _match_length}


class PlanForm(forms.Form):
    """Sets a tournament up, or changes it until it begins.

    It only reads the values. `Plan` validates them, so a program may send any that the API takes.
    """

    name = forms.CharField(label=_("What is it called?"), required=False)
    system = forms.CharField(required=False)
    rules = forms.CharField(label=_("Rules"))
    rounds = forms.IntegerField(label=_("Rounds"), required=False)
    first_to = forms.IntegerField(label=_("Each match"))
    clock = forms.IntegerField(label=_("For each move"), required=False)
    pause = forms.IntegerField(label=_("Break between rounds"))
    deadline = forms.IntegerField(label=_("For each match"), required=False)
    all_at_once = forms.BooleanField(required=False)
    classroom = forms.BooleanField(required=False)
    rated = forms.BooleanField(required=False)
    listed = forms.BooleanField(required=False)
    # A local time, which is `utc_offset` minutes ahead of UTC. A script fills that in.
    starts_at = forms.CharField(label=_("Start by itself at"), required=False)
    utc_offset = forms.IntegerField(
        label=_("Your time zone"),
        required=False,
        min_value=-MAX_UTC_OFFSET,
        max_value=MAX_UTC_OFFSET,
    )

    def __init__(self, given: Mapping[str, Any] | None, tournament: Tournament | None = None):
        """Fields that are not given keep the tournament's values, or else take the preset's."""
        sent = dict(given.items()) if given else {}
        system = tournament.system if tournament else sent.get("system", System.SWISS)
        self.is_classroom = tournament.classroom if tournament else ticked(sent.get("classroom"))
        preset = CLASSROOM if self.is_classroom else PRESETS.get(system, {})
        usual = _values_of(tournament) if tournament else preset
        if given is not None:
            sent |= {name: ticked(sent.get(name)) for name in CHECKBOXES}
        data = {"rules": "basic", "utc_offset": 0, **usual, **sent}
        data |= {"system": system, "classroom": self.is_classroom}
        super().__init__(data, auto_id="%s", use_required_attribute=False)

        self.is_league = system == System.ROUND_ROBIN
        for name, values in CHOICES[System.ROUND_ROBIN if self.is_league else System.SWISS].items():
            # A tournament that was made by the API may have a value that is not on offer.
            offered = sorted({*values, usual.get(name, values[0])}, key=lambda value: value or 0)
            text = _OPTION_TEXT.get(name, _duration)
            self._offer(name, [(value, text(value)) for value in offered])
        self._offer("rules", [("basic", _("Basic")), ("publisher", _("Publisher’s"))])
        self._offer("utc_offset", [(n, str(timezone(timedelta(minutes=n)))) for n in UTC_OFFSETS])

    def plan(self) -> Plan:
        """The checked plan. Raises `BadField`."""
        return Plan(**self._terms(), starts_at=self._start()).checked()

    def lengths(self) -> list[tuple[int, int]]:
        """The expected seconds for a few sizes of field, or for one if the size does not matter."""
        try:
            chosen = Plan(**self._terms())
            chosen.check_format()
        except BadField:
            return []
        by_size = self.is_league and not chosen.all_at_once
        sizes = LEAGUE_SIZES if by_size else (MAX_ENTRANTS[chosen.system],)
        return [(size, int(estimates.length(chosen, size).total_seconds())) for size in sizes]

    def _offer(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        self.fields[name].widget = forms.Select(choices=choices)

    def _terms(self) -> dict[str, Any]:
        for name, errors in self.errors.items():
            raise BadField(f"{self[name].label}: {errors[0]}")
        return {name: self.cleaned_data[name] for name in _TERMS}

    def _start(self) -> datetime | None:
        if not (text := self.cleaned_data["starts_at"]):
            return None
        zone = timezone(timedelta(minutes=self.cleaned_data["utc_offset"] or 0))
        try:
            given = datetime.fromisoformat(text)
            return given.replace(tzinfo=given.tzinfo or zone).astimezone(UTC)
        except (ValueError, OverflowError):
            raise BadField(
                _("The start could not be read. Give a date and a time, or leave it empty.")
            ) from None


_TERMS = [field.name for field in fields(Plan) if field.name != "starts_at"]


def _values_of(tournament: Tournament) -> dict[str, Any]:
    start = f"{tournament.starts_at:%Y-%m-%dT%H:%M}" if tournament.starts_at else ""
    return {name: getattr(tournament, name) for name in _TERMS} | {"starts_at": start}


class RoundForm(forms.Form):
    """The next round as the page showed it, so that a stale page cannot act on a later one."""

    round = forms.IntegerField(required=False)


class SteeringForm(RoundForm):
    # Sent from the projector, to which the organiser then goes back.
    screen = TickField()


class ExtraRoundForm(forms.Form):
    # The number of rounds that the page showed.
    rounds = forms.IntegerField(required=False)


class EndForm(forms.Form):
    reason = RawTextField()
    # The tournament's status as the page showed it.
    status = OptionalField()


class RulingForm(forms.Form):
    _NO_WINNER = _("Choose who gets the point.")

    # The winning seat, or None.
    winner = forms.TypedChoiceField(
        choices=[(value, value) for value in ("1", "2", "neither")],
        coerce=lambda value: None if value == "neither" else int(value),
        error_messages={"required": _NO_WINNER, "invalid_choice": _NO_WINNER},
    )
    reason = RawTextField()
    # The result that the page showed.
    seen = OptionalField()


class EntrantForm(forms.Form):
    _NO_ENTRANT = _("Choose one of the entrants.")

    entrant = forms.IntegerField(required=False, error_messages={"invalid": _NO_ENTRANT})

    def chosen(self, tournament_id: str) -> Entrant:
        entrants = Entrant.objects.filter(tournament__public_id=tournament_id)
        if entrant := entrants.filter(number=cleaned_or_refused(self)["entrant"]).first():
            return entrant
        raise BadField(self._NO_ENTRANT)


class RemovalForm(EntrantForm):
    reason = RawTextField()


class ShareForm(EntrantForm):
    username = RawTextField()

    def new_organiser(self, tournament_id: str) -> Player:
        username = cleaned_or_refused(self)["username"].strip()
        return account_named(username) if username else self.chosen(tournament_id).player


class UnshareForm(forms.Form):
    organiser = forms.IntegerField(required=False)
