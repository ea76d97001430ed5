"""Moves as touches: which pieces can be picked up, and where their ghosts then appear.

The script only draws these boxes and poses, so it needs no rules. Units are those of `svg.py`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.drawing import svg
from games.drawing.svg import FINGER, Poses
from games.rules import Action, Column, Facing, RuleSet, Trio, Way, ways

# How wide a row may spread to make room for ghosts. The style sheet keeps this much free.
STAGE = 920
_ROW_TOP, _ROW_BOTTOM = -260, 20


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Landing(NamedTuple):
    result: Trio
    box: Box
    ghost: Poses
    scale: float


class Grip(NamedTuple):
    """A touch in `box` lifts `pieces`, slides the row to `spread`, and shows the `landings`."""

    pieces: str
    box: Box
    spread: Poses
    landings: list[Landing]


def grips(rules: RuleSet, action: Action, trio: Trio) -> list[Grip]:
    in_hand: dict[str, list[Way]] = {}
    for way in ways(rules, action, trio):
        # A swap can begin with either piece of its pair.
        for pieces in way.pieces if action is Action.SWAP else [way.pieces]:
            in_hand.setdefault(pieces, []).append(way)
    boxes = _boxes(trio, "".join(pieces[0] for pieces in in_hand))
    return [_fan(action, trio, pieces, boxes, options) for pieces, options in in_hand.items()]


def _boxes(trio: Trio, handles: str) -> dict[str, Box]:
    """Where to touch each of these pieces. Where two boxes overlap, the narrower is on top."""
    boxes = {}
    for column, x in zip(trio.columns, svg.middles(trio), strict=True):
        room = svg.room(column)
        lifts = dict(zip(column.pieces, svg.lifts(column.pieces), strict=True))
        match [piece for piece in column.pieces if piece in handles]:
            case [only]:
                boxes[only] = _box(x, room, _ROW_TOP, _ROW_BOTTOM)
            case [low, *middle, high]:
                floor, ceiling = -lifts[(*middle, high)[0]], -lifts[high]
                boxes[low] = _box(x, room, floor, floor + FINGER)
                boxes[high] = _box(x, room, min(_ROW_TOP, ceiling - FINGER), ceiling)
                # The middle of three shows only a thin strip, so its box has wings.
                for piece in middle:
                    top = (floor + ceiling - FINGER) / 2
                    boxes[piece] = _box(x, room + 2 * FINGER, top, top + FINGER)
    return boxes


def _box(x: float, width: float, top: float, bottom: float) -> Box:
    return Box(round(x - width / 2), round(top), round(width), round(bottom - top))


@dataclass
class _Cell:
    """A stretch of the spread row: a column that is there now, a ghost, or one over the other."""

    solid: Column | None = None
    ghost: list[Column] = field(default_factory=list)
    result: Trio | None = None

    def room(self, scale: float) -> float:
        if self.solid:
            return svg.room(self.solid)
        return max(FINGER, scale * sum(map(_tight_room, self.ghost)))


def _tight_room(column: Column) -> float:
    return svg.width(column) + svg.GAP


def _fan(
    action: Action, trio: Trio, pieces: str, boxes: dict[str, Box], options: list[Way]
) -> Grip:
    cells = [_Cell(column) for column in trio.columns]
    held = cells[trio.index(pieces[0])]
    for way in options:
        if action is Action.SWAP:
            _add_swap_ghost(cells, pieces, way)
        else:
            _add_ghost(cells, held, action, way)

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
            spread |= svg.column_poses(cell.solid, x)
        if cell.result:
            ghost = _ghost_poses(cell.ghost, x, scale)
            landings.append(
                Landing(cell.result, _box(x, room, _ROW_TOP, _ROW_BOTTOM), ghost, scale)
            )
    if action is Action.SWAP:
        landings += _partners_in_stacks(trio, pieces, boxes, spread, options)
    return Grip(pieces, boxes[pieces[0]], spread, landings)


def _holding(cells: list[_Cell], piece: str) -> _Cell:
    return next(cell for cell in cells if cell.solid and piece in cell.solid.pieces)


def _add_swap_ghost(cells: list[_Cell], piece: str, way: Way) -> None:
    """Over the other piece or, as that could not be made out in a stack, beside its stack."""
    partner, landed = _holding(cells, way.pieces.replace(piece, "")), way.result.column(piece)
    if landed.stacked:
        right_is_free = all(cell.solid for cell in cells)
        cells.insert(cells.index(partner) + right_is_free, _Cell(None, [landed], way.result))
    else:
        partner.ghost, partner.result = [landed], way.result


def _partners_in_stacks(
    trio: Trio, piece: str, boxes: dict[str, Box], spread: Poses, options: list[Way]
) -> Iterator[Landing]:
    """Touching the other piece makes a swap too, wherever the ghost stands."""
    for way in options:
        other = way.pieces.replace(piece, "")
        if trio.column(other).stacked:
            top: float = boxes[other].y
            bottom = top + boxes[other].height
            if boxes[other].width > FINGER:
                # Its wings would lie under the ghosts, so only its strip of the stack is left.
                top, bottom = (-lift for lift in svg.lifts(trio.text)[:0:-1])
            yield Landing(way.result, _box(spread[other].x, FINGER, top, bottom), {}, 1)


def _add_ghost(cells: list[_Cell], held: _Cell, action: Action, way: Way) -> None:
    columns, at = way.result.columns, way.result.index(way.pieces[0])
    landed = [column for column in columns if set(column.pieces) & set(way.pieces)]
    if others := set(landed[0].pieces) - set(way.pieces):
        shared = _holding(cells, others.pop())
        shared.ghost, shared.result = landed, way.result
        return
    if action in (Action.TIP, Action.AIM):
        # These stay in place, so their two ghosts flank the piece: left, standing, right.
        now = held.solid.facing if held.solid else Facing.UP
        first = min(facing for facing in Facing if facing != now)
        index = cells.index(held) + (landed[0].facing != first)
    else:
        index = cells.index(_holding(cells, columns[at - 1].pieces[0])) + 1 if at else 0
        if cells[index : index + 1] == [held] and held.solid and held.solid.facing is Facing.RIGHT:
            index += 1
    cells.insert(index, _Cell(None, landed, way.result))


def _ghost_poses(columns: list[Column], x: float, scale: float) -> Poses:
    return {
        piece: svg.Pose(round(x + pose.x * scale), round(pose.y * scale), pose.angle)
        for column, middle in zip(columns, svg.centres(map(_tight_room, columns)), strict=True)
        for piece, pose in svg.column_poses(column, middle).items()
    }
