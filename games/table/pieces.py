"""Pieces as the table draws them: on a row's stage, and on the buttons of moves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.drawing import svg
from games.rules import Column, Trio

# board.css lays this box over each row's stage, with y = 0 on the ground.
_STAGE_BOX = "-500 -360 1000 400"
_MARGIN = 8


class Ring(NamedTuple):
    """The ellipse round a piece's foot, which says that it can be moved."""

    x: int
    y: int
    radius: int


def height(column: Column) -> float:
    if column.upright:
        return svg.lifts(column.pieces)[-1] + svg.HEIGHT[column.pieces[-1]]
    return svg.BASE[column.pieces]


def lift(column: Column, piece: str) -> float:
    """How high above the ground this piece's foot is."""
    return svg.lifts(column.pieces)[column.pieces.index(piece)]


def ring(trio: Trio, piece: str) -> Ring:
    column = trio.column(piece)
    foot = svg.BASE[piece] if column.upright else 0.85 * svg.width(column)
    x = svg.middles(trio)[trio.index(piece)]
    return Ring(round(x), round(-lift(column, piece)), round(foot / 2 + 24))


@lru_cache(maxsize=2048)
def on_stage(trio: Trio, moved: str = "") -> SafeString:
    """A trio at the table's scale, with a halo behind each piece that has just `moved`."""
    halos = "".join(_halo(piece, svg.poses(trio)[piece]) for piece in moved)
    return _drawing("pieces", _STAGE_BOX, halos + _uses(svg.poses(trio)))


def thumbnails(trios: Sequence[Trio]) -> list[SafeString]:
    """Drawings that share a scale, which is the largest that all of them fit."""
    reach = _MARGIN + round(max(sum(map(tight_room, trio.columns)) for trio in trios) / 2)
    top = _MARGIN + round(max(height(column) for trio in trios for column in trio.columns))
    box = f"{-reach} {-top} {2 * reach} {top + _MARGIN}"
    return [_drawing("result", box, _uses(packed(trio.columns))) for trio in trios]


def tight_room(column: Column) -> float:
    return svg.width(column) + svg.GAP


def packed(columns: Sequence[Column]) -> svg.Poses:
    """Columns side by side, closer than on the table, where each needs room for a finger."""
    return {
        piece: pose
        for column, x in zip(columns, svg.centres(map(tight_room, columns)), strict=True)
        for piece, pose in svg.column_poses(column, x).items()
    }


def _uses(poses: svg.Poses) -> str:
    return "".join(f'<use href="#{piece}" transform="{pose}"/>' for piece, pose in poses.items())


def _halo(piece: str, pose: svg.Pose) -> str:
    x, y = round(svg.BASE[piece] / 2), round(svg.HEIGHT[piece] / 2)
    return f'<path class="halo" d="M0 {-y} {x} {y}H{-x}z" transform="{pose}"/>'


def _drawing(kind: str, box: str, shapes: str) -> SafeString:
    return SafeString(f'<svg class="{kind}" viewBox="{box}" aria-hidden="true">{shapes}</svg>')
