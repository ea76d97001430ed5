"""The history of a game in words, with what the script needs to play each entry again."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games import rules
from games.drawing import svg, words
from games.models import Game, Leaving, Move
from games.rules import Action, Face, Target, Trio
from games.solver import winning_faces
from games.table.board import HOUSE
from games.table.offer import compact_json
from games.table.parts import Blank, part


class Told(NamedTuple):
    text: str
    moved: str
    motion: str


class Entry(NamedTuple):
    game_url: str
    number: int  # from 1
    seat: int
    name: str
    faces: tuple[Face, ...]
    notation: str
    text: str
    row: str  # the row that it changed, if any
    action: Action | None
    moved: str  # the pieces that were picked up
    motion: str  # JSON, for motion.js
    needed: tuple[Face, ...]  # the faces that would have won, if the die was thrown by hand

    @property
    def link(self) -> SafeString:
        """Its words, as a link to the table after it."""
        return part(
            "table/_entry.html",
            seat=self.seat,
            roll=self.faces[-1] if self.faces else None,
            rerolls=words.rerolls(self.faces),
            url=Blank(self.game_url),
            number=Blank(self.number),
            name=Blank(self.name),
            text=Blank(self.text),
        )

    def item(self, *, new: bool) -> str:
        """As an item of the table's log. `new` ones came after the reader's last move."""
        return _item(self, new, get_language())


@lru_cache(maxsize=4096)
def _item(entry: Entry, new: bool, language: str) -> str:
    """An entry stays in the log for eight turns, and is drawn for every reader at each."""
    faces = " ".join(entry.faces)
    marks = f'data-number="{entry.number}" data-seat="{entry.seat}" data-faces="{faces}"'
    if entry.row:
        # The JSON holds only numbers and the names of actions and pieces, so no single quote.
        marks += f" data-on=\"{entry.row}\" data-motion='{entry.motion}'"
    if entry.needed:
        marks += f' data-needed="{" ".join(entry.needed)}"'
    if new:
        marks += ' class="new"'
    return f"<li {marks}>{entry.link}</li>"


def entry(game: Game, stored: Move, name: str = "") -> Entry:
    """Give the `name` of the seat that moved if it is at hand, as working it out takes time."""
    seat, move = stored.seat, stored.move
    row, action, moved, motion = "", None, "", ""
    if move is None:
        text = _("Resigns") if stored.notation == Leaving.RESIGN else _("Runs out of time")
    elif move.action is None:
        text = _("Skips this turn")
    else:
        own = stored.trios.split(",")[seat - 1]
        row, before = (HOUSE, stored.house) if move.target is Target.HOUSE else (str(seat), own)
        action, (text, moved, motion) = move.action, told(move, before)
    needed: tuple[Face, ...] = ()
    if move and game.has_throws:
        needed = _winning_faces(game.rules, stored.trios.split(",")[seat - 1], stored.house)
    who = game.url, stored.turn + 1, seat, name or str(game.seat(seat))
    return Entry(*who, stored.own_faces, stored.notation, text, row, action, moved, motion, needed)


@lru_cache(maxsize=4096)
def _winning_faces(rule_set: str, own: str, house: str) -> tuple[Face, ...]:
    return winning_faces(rule_set, Trio.parse(own), Trio.parse(house))


def told(move: rules.Move, before: str) -> Told:
    """`before` is the notation of the trio that the move is done on."""
    return _told(move, before, get_language())


@lru_cache(maxsize=8192)
def _told(move: rules.Move, notation: str, language: str) -> Told:
    before = Trio.parse(notation)
    taken = move.pieces_taken(before)
    motion = {
        "action": move.action,
        "taken": taken,
        "from": svg.poses(before),
        "to": svg.poses(move.result or before),
    }
    return Told(words.move_at_table(move, before), taken, compact_json(motion))
