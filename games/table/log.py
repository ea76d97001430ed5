"""The history of a game in words, with what the script needs to play each entry again."""

import html
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games import rules, svg, words
from games.models import Game, Leaving, Move
from games.parts import part
from games.rules import Action, Face, Target, Trio
from games.table.board import HOUSE
from games.table.offer import compact_json


class Entry(NamedTuple):
    number: int  # from 1
    url: str  # of the table after it
    seat: int
    name: str
    roll: Face | None
    rerolls: str
    text: str
    row: str  # the row that it changed, if any
    action: Action | None
    motion: str
    notation: str


def entry(game: Game, stored: Move) -> Entry:
    seat = stored.seat
    rolls = stored.rolls if seat == stored.to_move else ""
    trios = stored.trios.split(",")[seat - 1], stored.house
    who = game.public_id, stored.turn + 1, seat, str(game.seat(seat))
    return _entry(*who, rolls, stored.notation, *trios, get_language())


def item(told: Entry, *, new: bool) -> str:
    """An entry as an item of the table's log. `new` ones came after the reader's last move."""
    motion = f' data-on="{told.row}" data-motion="{html.escape(told.motion)}"' if told.row else ""
    marked = ' class="new"' if new else ""
    text = part("table/_entry.html", entry=told)
    return f'<li data-number="{told.number}"{motion}{marked}>{text}</li>'


@lru_cache(maxsize=4096)
def _entry(
    public_id: str,
    number: int,
    seat: int,
    name: str,
    rolls: str,
    notation: str,
    own: str,
    house: str,
    language: str,
) -> Entry:
    """An entry stays on the table for several turns, for every reader."""
    row, action, motion = "", None, ""
    if notation in (Leaving.RESIGN, Leaving.TIMEOUT):
        text = _("Resigns") if notation == Leaving.RESIGN else _("Runs out of time")
    elif (move := rules.Move.parse(notation)).action is None:
        text = _("Passes")
    else:
        row, before = (HOUSE, house) if move.target is Target.HOUSE else (str(seat), own)
        action, (text, motion) = move.action, _told(move, Trio.parse(before), language)
    faces, url = [Face(face) for face in rolls.split()], reverse("turn", args=[public_id, number])
    roll = faces[-1] if faces else None
    rerolls = words.rerolls(faces)
    return Entry(number, url, seat, name, roll, rerolls, text, row, action, motion, notation)


@lru_cache(maxsize=8192)
def _told(move: rules.Move, before: Trio, language: str) -> tuple[str, str]:
    text = words.move_at_table(move, before)
    after = svg.poses(move.result or before)
    return text, compact_json([move.action, move.pieces_taken(before), svg.poses(before), after])
