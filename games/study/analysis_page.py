"""What the analysis board shows. With no roll chosen it is edited; with one, it is played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import reasons
from games.drawing import words
from games.refusals import BadField
from games.review import TIE
from games.rules import ALL_TRIOS, MAX_PLAYERS, MIN_PLAYERS, TREE, Face, Position, RuleSet, Trio
from games.solver import Table, chances, ranked
from games.study import editor, faces
from games.study.analysis import address, fields, with_row
from games.study.explanation import Explanation
from games.study.pictures import Picture, picture
from games.table import board
from games.table.offer import Offer, offer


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
    """With no `table`, the pieces can still be moved, but nothing is said about them."""

    table: Table | None
    position: Position
    roll: Face | None
    asked_near: int | None = None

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
    def offer(self) -> Offer | None:
        playable = self.roll and self.position.moves(self.roll)
        return offer(self.position, self.roll) if self.roll and playable else None

    @property
    def near(self) -> int:
        """Of three or four rows only the near one has room to be touched, so the table turns."""
        if self.exact:
            return 1
        if self.asked_near in self.position.remaining and not self.offer:
            return self.asked_near
        return self.position.to_move

    @cached_property
    def rows(self) -> list[board.Row]:
        position = self.position
        news = {str(position.to_move): board.News((self.roll,))} if self.roll and self.offer else {}
        bars = faces.bars(position, self._chances_now(self.table)) if self.table else []
        rows = board.rows(position, self.names, self.near, news, bars)
        return [row._replace(yours=False) for row in rows]

    @property
    def distant_rows(self) -> list[board.Row]:
        """Those that have to come near before they can be edited."""
        return [] if self.exact or self.offer else self.rows[:-2]

    @property
    def controls(self) -> SafeString:
        if self.offer:
            return self.offer.buttons
        return editor.controls(self.rows[len(self.distant_rows) :])

    @property
    def fields(self) -> list[tuple[str, str]]:
        if self.offer:
            return fields(self.position, self.roll)
        return [*fields(self.position), ("near", str(self.near))]

    @property
    def headline(self) -> str:
        if self.position.winners:
            return words.winners([self.names[seat - 1] for seat in self.position.winners])
        return _("%(name)s to move") % {"name": self.names[self.position.to_move - 1]}

    @property
    def chances(self) -> list[tuple[str, float]]:
        shares = chances(self.table, self.position) if self.table else ()
        return list(zip(self.names, shares, strict=False))

    @property
    def rolls(self) -> Iterator[tuple[Link, float | None]]:
        """Each face, with the mover's best chance after it. The chosen one's link takes it back."""
        worth = faces.worth_of_rolls(self.table, self.position) if self.table else {}
        for face in Face:
            chosen = face == self.roll
            url = address(self.position, None if chosen else face)
            yield Link(face, url, chosen), worth.get(face)

    @cached_property
    def moves(self) -> list[Ranked]:
        options = ranked(self.table, self.position, self.roll) if self.table and self.roll else []
        pictures = [picture(self.position, option) for option in options]
        return [
            Ranked(
                each,
                loss if (loss := each.chance - pictures[0].chance) < -TIE else 0,
                address(self.position.after(each.move)),
            )
            for each in pictures
        ]

    @cached_property
    def explanation(self) -> Explanation | None:
        if not (self.table and self.roll):
            return None
        comparison = reasons.explain_best(self.table, self.position, self.roll)
        return Explanation(comparison, self.names, hint=True) if comparison else None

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
            return self._link(trio, with_row(self.position, row.key, trio))

        trios = sorted(ALL_TRIOS, key=lambda trio: len(trio.columns))
        return [(title, list(map(link, group))) for title, group in groupby(trios, _group_title)]

    def _chances_now(self, table: Table) -> Sequence[float]:
        """Once a roll is chosen, those with its best move."""
        options = ranked(table, self.position, self.roll) if self.roll else []
        return options[0].chances if options else chances(table, self.position)

    def _link(self, value: object, position: Position) -> Link:
        return Link(value, address(position, self.roll), position == self.position)


def _group_title(trio: Trio) -> str:
    if len(trio.columns) == 1:
        return _("One stack")
    if len(trio.columns) == 2:
        return _("A stack and a single piece")
    pieces = ", ".join(words.piece(column.pieces) for column in trio.columns)
    return _("Side by side: %(pieces)s") % {"pieces": pieces}
