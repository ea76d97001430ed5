"""The geometry of pyramids. The base of a large piece is 100 units; the table is at y = 0."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.rules import Column, Trio

BASE = {"S": 56.25, "M": 78.125, "L": 100.0}
HEIGHT = {"S": 100.0, "M": 137.5, "L": 175.0}
GAP = 12
# No column is narrower than this, which is 44 px at the smallest scale that a table is drawn.
FINGER = 140
# Wide enough for three lying pieces and tall enough for any stack, so all rows share one scale.
ROW_WIDTH, ROW_HEIGHT = 490, 288

# A stacked piece leaves the pips of the one below uncovered, and its tip stands clear above.
_PIPS_HEIGHT = 35
_TIP_CLEARANCE = 20


class Pose(NamedTuple):
    """Where the middle of a piece is, and how far it is turned, in degrees."""

    x: int
    y: int
    angle: int

    def __str__(self) -> str:
        turn = f"rotate({self.angle})" if self.angle else ""
        return f"translate({self.x} {self.y}){turn}"


Poses = dict[str, Pose]


def width(column: Column) -> float:
    if column.upright:
        return max(BASE[piece] for piece in column.pieces)
    return math.hypot(HEIGHT[column.pieces], BASE[column.pieces] / 2)


def room(column: Column) -> float:
    return max(width(column) + GAP, FINGER)


def centres(widths: Iterable[float], gap: float = 0) -> list[float]:
    """The middles of things laid side by side, with the whole centred on 0."""
    found, edge = [], 0.0
    for each in widths:
        found.append(edge + each / 2)
        edge += each + gap
    return [middle - (edge - gap) / 2 for middle in found]


def lifts(stack: str) -> list[float]:
    """How high above the table the base of each piece of an upright column is."""
    heights = [0.0]
    for below, above in pairwise(stack):
        rise = max(_PIPS_HEIGHT, HEIGHT[below] + _TIP_CLEARANCE - HEIGHT[above])
        heights.append(heights[-1] + rise)
    return heights


def column_poses(column: Column, x: float) -> Poses:
    if column.upright:
        return {
            piece: Pose(round(x), round(-lift - HEIGHT[piece] / 2), 0)
            for piece, lift in zip(column.pieces, lifts(column.pieces), strict=True)
        }
    # A lying piece rests on a face, with its tip on the table.
    piece, reach = column.pieces, HEIGHT[column.pieces] / 2
    slope = math.atan2(BASE[piece] / 2, HEIGHT[piece])
    tip = x + column.facing * width(column) / 2
    middle = tip - column.facing * reach * math.cos(slope), -reach * math.sin(slope)
    angle = column.facing * (90 + math.degrees(slope))
    return {piece: Pose(round(middle[0]), round(middle[1]), round(angle))}


def middles(trio: Trio) -> list[float]:
    """Where each column stands."""
    return centres(map(room, trio.columns))


@cache
def poses(trio: Trio) -> Poses:
    """Each piece's pose, in drawing order: a piece comes after those below it."""
    return {
        piece: pose
        for column, x in zip(trio.columns, middles(trio), strict=True)
        for piece, pose in column_poses(column, x).items()
    }


@cache
def drawing(trio: Trio, *, cropped: bool = False) -> SafeString:
    """A trio in its seat's colour. It is hidden from screen readers: put words beside it.

    A cropped drawing is only as wide as its pieces, so set its height to keep the scale.
    """
    across = round(sum(map(room, trio.columns))) if cropped else ROW_WIDTH
    box = f"{-across // 2} {-ROW_HEIGHT} {across} {ROW_HEIGHT + 8}"
    uses = "".join(f'<use href="#{p}" transform="{pose}"/>' for p, pose in poses(trio).items())
    return mark_safe(f'<svg class="trio" viewBox="{box}" aria-hidden="true">{uses}</svg>')
