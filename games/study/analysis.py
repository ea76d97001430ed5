"""The analysis board. All of its state is in its URL."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.drawing import words
from games.refusals import BadField
from games.review import TIE
from games.rules import (
    ALL_TRIOS,
    MAX_PLAYERS,
    MIN_PLAYERS,
    OPENING_HOUSE,
    TREE,
    Face,
    Position,
    RuleSet,
    Trio,
)
from games.solver import Table, chances, ranked
from games.study.pictures import Picture, picture
from games.table import board

T = TypeVar("T")


def address(position: Position, roll: Face | None = None) -> str:
    """Seats that have left are dropped, and the rest are renumbered."""
    seats = position.remaining
    query = {
        "rules": position.rules,
        "house": position.house.text,
        "trio": [position.trio(seat).text for seat in seats],
        "to_move": seats.index(position.to_move) + 1,
        **({"roll": roll} if roll else {}),
    }
    return f"{reverse('analysis')}?{urlencode(query, doseq=True)}"


class Reading(NamedTuple):
    position: Position
    roll: Face | None
    refusal: BadField | None


def read(query: QueryDict) -> Reading:
    """The reverse of `address`. What is left out or mistyped is as in the opening.

    So one typo loses nothing else. `refusal` says what the first one was.
    """
    refusals: list[BadField] = []

    def field(parse: Callable[[str], T], text: str | None, default: T) -> T:
        try:
            return parse(text) if text else default
        except BadField as refusal:
            refusals.append(refusal)
            return default

    rules = field(_rules, query.get("rules"), RuleSet.BASIC)
    roll: Face | None = field(_roll, query.get("roll"), None)
    texts = [text for text in query.getlist("trio") if text.strip()]
    if texts and not MIN_PLAYERS <= len(texts) <= MAX_PLAYERS:
        refusals.append(BadField(_("A game has 2 to 4 players.")))
    texts = texts[:MAX_PLAYERS] + [""] * (MIN_PLAYERS - len(texts))
    to_move = field(lambda text: _seat(text, len(texts)), query.get("to_move"), 1)
    house = field(_trio, query.get("house"), OPENING_HOUSE)
    trios = tuple(field(_trio, text, TREE) for text in texts)
    return Reading(Position.set_up(rules, house, trios, to_move), roll, next(iter(refusals), None))


def _rules(text: str) -> RuleSet:
    if text not in tuple(RuleSet):
        raise BadField(_("The rules are “basic” or “publisher”."))
    return RuleSet(text)


def _roll(text: str) -> Face:
    if text.upper() not in tuple(Face):
        raise BadField(_("A roll is TIP, HOP, SWAP, AIM, DIG or WILD."))
    return Face(text.upper())


def _seat(text: str, players: int) -> int:
    if text not in map(str, range(1, players + 1)):
        raise BadField(_("The player to move is a number from 1 to %(n)s.") % {"n": players})
    return int(text)


def _trio(text: str) -> Trio:
    try:
        return Trio.parse(" ".join(text.upper().split()))
    except ValueError:
        message = _("“%(text)s” is not a trio. Write S, M and L once each, as in “<L SM”.")
        raise BadField(message % {"text": text[:20]}) from None


class Link(NamedTuple):
    value: object
    url: str
    current: bool


class Ranked(NamedTuple):
    picture: Picture
    loss: float  # against the best move: 0 or below
    url: str


@dataclass(frozen=True)
class Analysis:
    table: Table
    position: Position
    roll: Face | None

    @property
    def url(self) -> str:
        return address(self.position, self.roll)

    @property
    def exact(self) -> bool:
        return len(self.position.trios) == MIN_PLAYERS

    @cached_property
    def names(self) -> list[str]:
        return [_("Player %(n)s") % {"n": seat} for seat in self.position.remaining]

    @cached_property
    def rows(self) -> list[board.Row]:
        return board.rows(self.position, self.names)

    @property
    def headline(self) -> str:
        if self.position.winners:
            return words.winners([self.names[seat - 1] for seat in self.position.winners])
        return _("%(name)s to move") % {"name": self.names[self.position.to_move - 1]}

    @property
    def chances(self) -> list[tuple[str, float]]:
        return list(zip(self.names, chances(self.table, self.position), strict=True))

    @property
    def rolls(self) -> Iterator[tuple[Link, float | None]]:
        """Each face, with the mover's best chance after it, or None if it is rolled again."""
        for face in Face:
            options = ranked(self.table, self.position, face)
            best = options[0].chances[self.position.to_move - 1] if options else None
            yield Link(face, address(self.position, face), face == self.roll), best

    @cached_property
    def moves(self) -> list[Ranked]:
        options = ranked(self.table, self.position, self.roll) if self.roll else []
        pictures = [picture(self.position, option) for option in options]
        return [
            Ranked(
                each,
                loss if (loss := each.chance - pictures[0].chance) < -TIE else 0,
                address(self.position.after(each.move)),
            )
            for each in pictures
        ]

    @property
    def rule_sets(self) -> list[Link]:
        return [self._link(rules, replace(self.position, rules=rules)) for rules in RuleSet]

    @property
    def movers(self) -> list[Link]:
        seats = self.position.remaining
        return [self._link(seat, replace(self.position, to_move=seat)) for seat in seats]

    @property
    def player_counts(self) -> Iterator[Link]:
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            trios = (*self.position.trios, TREE, TREE)[:players]
            to_move = min(self.position.to_move, players)
            yield self._link(players, replace(self.position, trios=trios, to_move=to_move))

    def row(self, key: str) -> board.Row:
        for row in self.rows:
            if row.key == key:
                return row
        raise BadField(_("There is no such row to change."))

    def choices(self, row: board.Row) -> list[tuple[str, list[Link]]]:
        """Every trio that a row could be changed to, in groups that are easy to search by eye."""

        def link(trio: Trio) -> Link:
            if row.key == board.HOUSE:
                return self._link(trio, replace(self.position, house=trio))
            trios = list(self.position.trios)
            trios[int(row.key) - 1] = trio
            return self._link(trio, replace(self.position, trios=tuple(trios)))

        trios = sorted(ALL_TRIOS, key=lambda trio: len(trio.columns))
        return [(title, list(map(link, group))) for title, group in groupby(trios, _group_title)]

    def _link(self, value: object, position: Position) -> Link:
        return Link(value, address(position, self.roll), position == self.position)


def _group_title(trio: Trio) -> str:
    if len(trio.columns) == 1:
        return _("One stack")
    if len(trio.columns) == 2:
        return _("A stack and a single piece")
    pieces = ", ".join(words.piece(column.pieces) for column in trio.columns)
    return _("Side by side: %(pieces)s") % {"pieces": pieces}
