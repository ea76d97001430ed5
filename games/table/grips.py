"""Moves as touches: which pieces can be picked up, and where they can then be put.

The script only draws these boxes and poses, so it needs no rules. Units are those of `svg.py`.
A landing never covers a piece: the row spreads to leave it a gap, or it is over or under one.
"""

from dataclasses import dataclass
from typing import NamedTuple

from games.drawing import svg
from games.drawing.svg import FINGER, Poses
from games.rules import Action, Column, Facing, RuleSet, Trio, Way, ways
from games.table.pieces import Ring, height, lift, packed, ring, tight_room

# How wide a row may spread to make room for landings. The style sheet keeps this much free.
# A few rows of fallen pieces need up to WIDEST, and the script shrinks those to fit.
STAGE, WIDEST = 800, 920
# How far above its ground a landing may reach without touching the next row's pieces.
HEADROOM = 345
_GAP_TOP, _FLOOR = -290, 20
# From the tip of a piece to the middle of the marker over it.
_MARKER_RISE = 55
# How far a column rises to let a digging piece come up under it.
_RAISED = 110

_ARROWS = {Facing.LEFT: "left", Facing.UP: "up", Facing.RIGHT: "right"}


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Landing(NamedTuple):
    result: Trio
    box: Box
    marker: int  # the y of the yellow spot, which is in the middle of the box's width
    arrow: str  # on the spot: "left", "right", "up", "down" or "swap"
    ghost: Poses  # a faint picture of the pieces once they have landed
    scale: float = 1  # of the ghost
    partner: str = ""  # of a swap: touching that piece makes the move too


class Grip(NamedTuple):
    """A touch in `box` lifts `pieces`, slides the row to `spread`, and shows the `landings`."""

    pieces: str
    box: Box
    ring: Ring
    spread: Poses
    landings: list[Landing]


@dataclass
class _Cell:
    """A stretch of the spread row: a column that is there now, or a gap that is left for a move."""

    solid: Column | None = None
    way: Way | None = None  # the move that lands in this gap, or over or under this column
    ghost: tuple[Column, ...] = ()

    def room(self, scale: float) -> float:
        if self.solid:
            return svg.room(self.solid)
        return max(FINGER, scale * sum(map(tight_room, self.ghost)))


def grips(rules: RuleSet, action: Action, trio: Trio) -> list[Grip]:
    in_hand: dict[str, list[Way]] = {}
    for way in ways(rules, action, trio):
        # A swap can begin with either piece of its pair.
        for pieces in way.pieces if action is Action.SWAP else [way.pieces]:
            in_hand.setdefault(pieces, []).append(way)
    boxes = _boxes(trio, "".join(pieces[0] for pieces in in_hand))
    return [
        Grip(pieces, boxes[pieces[0]], ring(trio, pieces[0]), *_spread(action, trio, pieces, found))
        for pieces, found in in_hand.items()
    ]


def _boxes(trio: Trio, handles: str) -> dict[str, Box]:
    """Where to touch each of these pieces. Where two boxes overlap, the narrower is on top."""
    boxes = {}
    for column, x in zip(trio.columns, svg.middles(trio), strict=True):
        room, top = svg.room(column), _top(column)
        match [piece for piece in column.pieces if piece in handles]:
            case [only]:
                boxes[only] = _box(x, room, top, _FLOOR)
            case [low, *middle, high]:
                floor, ceiling = -lift(column, (*middle, high)[0]), -lift(column, high)
                boxes[low] = _box(x, room, floor, floor + FINGER)
                boxes[high] = _box(x, room, min(top, ceiling - FINGER), ceiling)
                # The middle of three shows only a thin strip, so its box is wider than the stack.
                for piece in middle:
                    upper = (floor + ceiling - FINGER) / 2
                    boxes[piece] = _box(x, room + 2 * FINGER, upper, upper + FINGER)
    return boxes


def _top(column: Column) -> float:
    return min(-height(column) - 6, _FLOOR - FINGER)


def _box(x: float, width: float, top: float, bottom: float) -> Box:
    return Box(round(x - width / 2), round(top), round(width), round(bottom - top))


def _spread(
    action: Action, trio: Trio, pieces: str, options: list[Way]
) -> tuple[Poses, list[Landing]]:
    cells = [_Cell(column) for column in trio.columns]
    held = cells[trio.index(pieces[0])]
    for way in options:
        if action is Action.SWAP:
            _make_room_for_swap(cells, pieces, way)
        else:
            _make_room(cells, held, action, way)

    free = STAGE - sum(cell.room(1) for cell in cells if cell.solid)
    wanted = sum(cell.room(1) for cell in cells if not cell.solid)
    scale = min(1, int(20 * free / wanted) / 20) if action is Action.TIP else 1
    rooms = [cell.room(scale) for cell in cells]
    xs = svg.centres(rooms)
    # The piece in hand stays under the finger, as far as the edges of the stage allow.
    resting = svg.middles(trio)[trio.index(pieces[0])]
    slack = max(0, (STAGE - sum(rooms)) / 2)
    shift = max(-slack, min(slack, resting - xs[cells.index(held)]))

    spread: Poses = {}
    landings = []
    for cell, room, x in zip(cells, rooms, (x + shift for x in xs), strict=True):
        if cell.solid:
            raised = _RAISED if cell.way and action is Action.DIG else 0
            for piece, pose in svg.column_poses(cell.solid, x).items():
                spread[piece] = pose._replace(y=pose.y - raised)
        if cell.way:
            partner = cell.way.pieces.replace(pieces, "") if action is Action.SWAP else ""
            if cell.solid:
                landings.append(_at_column(action, cell.way.result, cell.solid, x, partner))
            elif partner:
                landings.append(_beside_stack(cell.way.result, trio, x, partner))
            else:
                landings.append(_in_gap(action, cell.way.result, cell.ghost, x, room, scale))
    return spread, landings


def _holding(cells: list[_Cell], piece: str) -> _Cell:
    return next(cell for cell in cells if cell.solid and piece in cell.solid.pieces)


def _make_room_for_swap(cells: list[_Cell], piece: str, way: Way) -> None:
    """Over the other piece or, if that is in a stack, beside it."""
    partner = _holding(cells, way.pieces.replace(piece, ""))
    if partner.solid and partner.solid.stacked:
        right_is_free = all(cell.solid for cell in cells)
        cells.insert(cells.index(partner) + right_is_free, _Cell(None, way))
    else:
        partner.way = way


def _make_room(cells: list[_Cell], held: _Cell, action: Action, way: Way) -> None:
    columns, at = way.result.columns, way.result.index(way.pieces[0])
    landed = tuple(column for column in columns if set(column.pieces) & set(way.pieces))
    if others := set(landed[0].pieces) - set(way.pieces):
        _holding(cells, others.pop()).way = way
        return
    if action in (Action.TIP, Action.AIM):
        # These stay in place, so their two landings flank the piece: left, standing, right.
        now = held.solid.facing if held.solid else Facing.UP
        first = min(facing for facing in Facing if facing != now)
        index = cells.index(held) + (landed[0].facing != first)
    else:
        index = cells.index(_holding(cells, columns[at - 1].pieces[0])) + 1 if at else 0
        if cells[index : index + 1] == [held] and held.solid and held.solid.facing is Facing.RIGHT:
            index += 1
    cells.insert(index, _Cell(None, way, landed))


def _at_column(action: Action, result: Trio, column: Column, x: float, partner: str) -> Landing:
    """Under a column that has risen, for a dig. Otherwise over it."""
    if action is Action.DIG:
        top = 6 - _RAISED
        return Landing(result, _box(x, svg.room(column), top, top + FINGER), -45, "up", {})
    bottom = _top(column)
    box = _box(x, svg.room(column), max(-HEADROOM, bottom - FINGER), bottom)
    marker = round(bottom - _MARKER_RISE + 10)
    return Landing(result, box, marker, "swap" if partner else "down", {}, partner=partner)


def _beside_stack(result: Trio, trio: Trio, x: float, partner: str) -> Landing:
    marker = round(-lift(trio.column(partner), partner) - 24)
    return Landing(result, _box(x, FINGER, _GAP_TOP, _FLOOR), marker, "swap", {}, partner=partner)


def _in_gap(
    action: Action, result: Trio, ghost: tuple[Column, ...], x: float, room: float, scale: float
) -> Landing:
    poses = {
        piece: svg.Pose(round(x + pose.x * scale), round(pose.y * scale), pose.angle)
        for piece, pose in packed(ghost).items()
    }
    marker = round(max(_GAP_TOP + 45, -scale * max(map(height, ghost)) - _MARKER_RISE))
    arrow = "down" if action in (Action.HOP, Action.DIG) else _ARROWS[ghost[0].facing]
    return Landing(result, _box(x, room, _GAP_TOP, _FLOOR), marker, arrow, poses, scale)
