"""The analysis board's address, which holds all of its state."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import urlencode

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _

from games.refusals import BadField, MoveIllegal
from games.rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    OPENING_HOUSE,
    TREE,
    Face,
    IllegalMove,
    Move,
    Position,
    RuleSet,
    Trio,
    UnreadableMove,
)
from games.table.board import HOUSE
from games.web.forms import OptionalField, RawTextField
from games.web.http import whole_number
from games.web.links import without_punctuation

T = TypeVar("T")


def address(position: Position, roll: Face | None = None) -> str:
    return f"{reverse('analysis')}?{urlencode(fields(position, roll))}"


def fields(position: Position, roll: Face | None = None) -> list[tuple[str, str]]:
    """Seats that have left are dropped, and the rest are renumbered."""
    seats = position.remaining
    return [
        ("rules", position.rules),
        ("house", position.house.text),
        *(("trio", position.trio(seat).text) for seat in seats),
        ("to_move", str(seats.index(position.to_move) + 1)),
        *([("roll", roll)] if roll else []),
    ]


class AnalysisForm(forms.Form):
    """The reverse of `address`. What is left out or mistyped is as in the opening.

    So one typo loses nothing else. A `move` is then played, or a row is changed by `put`.
    """

    rules = RawTextField()
    roll = RawTextField()
    trio = OptionalField(widget=forms.MultipleHiddenInput)
    to_move = RawTextField()
    house = RawTextField()
    move = RawTextField()
    put = RawTextField()
    near = RawTextField()
    change = RawTextField()

    def clean_near(self) -> int | None:
        return whole_number(self.cleaned_data["near"])

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data.copy()
        rules = self._parsed(_rules, sent["rules"], RuleSet.BASIC)
        roll: Face | None = self._parsed(_roll, sent["roll"], None)
        texts = [text for text in sent["trio"] or () if text.strip()]
        if texts and not MIN_PLAYERS <= len(texts) <= MAX_PLAYERS:
            self.add_error(None, _("A game has 2 to 4 players."))
        texts = texts[:MAX_PLAYERS] + [""] * (MIN_PLAYERS - len(texts))
        to_move = self._parsed(lambda text: _seat(text, len(texts)), sent["to_move"], 1)
        house = self._parsed(_trio, sent["house"], OPENING_HOUSE)
        trios = tuple(self._parsed(_trio, text, TREE) for text in texts)
        start = Position.set_up(rules, house, trios, to_move)
        position = self._parsed(lambda text: _played(start, roll, text), sent["move"], start)
        if position is not start:
            return sent | {"position": position, "roll": None}
        position = self._parsed(lambda text: _put(start, text), sent["put"], start)
        return sent | {"position": position, "roll": roll}

    def _parsed(self, parse: Callable[[str], T], text: str, default: T) -> T:
        try:
            return parse(text) if text else default
        except BadField as refusal:
            self.add_error(None, str(refusal))
            return default


def with_row(position: Position, key: str, trio: Trio) -> Position:
    """The position with another trio in the row that `key` names."""
    rows = {str(seat): each for seat, each in enumerate(position.trios, 1)}
    if key != HOUSE and key not in rows:
        raise BadField(_("There is no such row to change."))
    if key == HOUSE:
        return replace(position, house=trio)
    return replace(position, trios=tuple((rows | {key: trio}).values()))


def _played(position: Position, roll: Face | None, text: str) -> Position:
    if roll is None:
        raise BadField(_("Choose a roll before a move."))
    try:
        return position.play(roll, Move.parse(text))
    except (UnreadableMove, IllegalMove):
        raise MoveIllegal from None


def _put(position: Position, text: str) -> Position:
    key, _space, trio = text.partition(" ")
    changed = with_row(position, key, _trio(trio))
    return Position.set_up(changed.rules, changed.house, changed.trios, changed.to_move)


def _rules(text: str) -> RuleSet:
    if text not in tuple(RuleSet):
        raise BadField(_("The rules are “basic” or “publisher”."))
    return RuleSet(text)


def _roll(text: str) -> Face:
    text = without_punctuation(text)  # It may end a link that ends a sentence. So may the seat.
    if text.upper() not in tuple(Face):
        raise BadField(_("A roll is TIP, HOP, SWAP, AIM, DIG or WILD."))
    return Face(text.upper())


def _seat(text: str, players: int) -> int:
    text = without_punctuation(text)
    if text not in map(str, range(1, players + 1)):
        raise BadField(_("The player to move is a number from 1 to %(n)s.") % {"n": players})
    return int(text)


def _trio(text: str) -> Trio:
    try:
        return Trio.parse(" ".join(text.upper().split()))
    except ValueError:
        message = _("“%(text)s” is not a trio. Write S, M and L once each, as in “<L SM”.")
        raise BadField(message % {"text": text[:20]}) from None
