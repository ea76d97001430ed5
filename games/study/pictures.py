"""A move as a picture of its result, with words."""

from typing import NamedTuple

from games.drawing import words
from games.rules import Move, Position, Target, Trio
from games.solver import Option
from games.table.board import HOUSE


class Picture(NamedTuple):
    move: Move
    row: str  # the key of the row that is drawn
    trio: Trio
    text: str
    chance: float  # the mover's, afterwards


def picture(position: Position, option: Option) -> Picture:
    move, seat = option.move, position.to_move
    on_house = move.target is Target.HOUSE
    before = position.house if on_house else position.trio(seat)
    text = words.move_at_table(move, before)
    row = HOUSE if on_house else str(seat)
    return Picture(move, row, move.result or before, text, option.chances[seat - 1])
