"""The shapes that every page shares: the three pieces, the die's pictures, and small icons.

Colours come from the style sheet, through classes, so one set of shapes serves every seat.
"""

from functools import cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.drawing.svg import BASE, HEIGHT, centres
from games.rules import SIZES

Point = tuple[int, int]

PIP_WIDTH = 16
OUTLINE_WIDTH = 5


class PieceShape(NamedTuple):
    """An upright piece, with its middle at (0, 0)."""

    outline: list[Point]
    lit_facet: list[Point]
    shaded_facet: list[Point]
    pips: list[Point]


# Each face is (solid shapes, lines) in a box of 100 x 100.
_FACES = {
    "TIP": ("M30 86 6 66 58 34z", "M34 18Q78 10 82 66M69 55 82 69 93 53M10 90H92"),
    "HOP": ("M22 50 37 90H7z", "M24 33C32 0 78 2 80 76M66 64 80 79 93 63"),
    "SWAP": ("", "M14 30H84M68 13 85 30 68 47M86 70H16M32 53 15 70 32 87"),
    "AIM": ("M74 52 34 68V36z", "M84 73A40 40 0 1 1 80 26M83 8V28H63"),
    "DIG": ("", "M24 22V58a26 28 0 0 0 52 0V12M62 25 76 10 90 25M4 48H10M38 48H62M90 48H96"),
    "WILD": ("M50 8 62 37 93 39 69 60 77 90 50 74 23 90 31 60 7 39 38 37z", ""),
}

# Lines in a box of 24 x 24.
_ICONS = {
    "back": "M15 5 8 12l7 7",
    "book": "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
    "check": "M5 13l5 5L20 7",
    "clock": "M12 3a9 9 0 1 0 .01 0M12 7v5l3 3",
    "close": "M6 6l12 12M18 6 6 18",
    "computer": "M5 8h14v12H5zM12 8V4M9 13v1M15 13v1M2 12v4M22 12v4",
    "friends": "M9 4a4 4 0 1 0 .01 0M2 21a7 6 0 0 1 14 0M17 5a4 4 0 0 1 0 7M19 16q3 2 3 5",
    "globe": "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
    "next": "M9 5l7 7-7 7",
    "phone": "M7 2h10v20H7zM11 18h2",
    "sliders": "M4 7h16M4 17h16M9 4v6M15 14v6",
}


@cache
def piece_shape(size: str) -> PieceShape:
    x, y = round(BASE[size] / 2), round(HEIGHT[size] / 2)
    tip, left, right = (0, -y), (-x, y), (x, y)
    pips = centres([0] * (SIZES.index(size) + 1), gap=PIP_WIDTH + 6)
    return PieceShape(
        outline=[tip, right, left],
        lit_facet=[tip, (round(-x * 0.68), y), left],
        shaded_facet=[tip, right, (round(x * 0.52), y)],
        pips=[(round(at - x * 0.08), y - 19) for at in pips],
    )


@cache
def sprite() -> SafeString:
    """The definitions that each `<use>` on a page refers to."""
    shapes = "".join([*map(_piece, SIZES), *map(_face, _FACES)])
    return mark_safe(f'<svg class="sprite" aria-hidden="true"><defs>{shapes}</defs></svg>')


def icon(name: str) -> SafeString:
    """A decoration in the colour of the text. Put words beside it."""
    markup = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(markup, _ICONS[name])


def _polygon(points: list[Point]) -> str:
    return "M" + " ".join(f"{x} {y}" for x, y in points) + "z"


def _piece(size: str) -> str:
    shape = piece_shape(size)
    outline = _polygon(shape.outline)
    pips = "".join(f"M{x} {y}h.01" for x, y in shape.pips)
    return (
        f'<g id="{size}" class="piece-{size}">'
        f'<path d="{outline}"/>'
        f'<path d="{_polygon(shape.lit_facet)}" class="lit-facet"/>'
        f'<path d="{_polygon(shape.shaded_facet)}" class="shaded-facet"/>'
        f'<path d="{outline}" class="piece-outline" stroke-width="{OUTLINE_WIDTH}"/>'
        f'<path d="{pips}" class="piece-pips" stroke-width="{PIP_WIDTH}"/></g>'
    )


def _face(name: str) -> str:
    solid, lines = _FACES[name]
    paths = f'<path d="{solid}" stroke-width="4"/>' if solid else ""
    paths += f'<path d="{lines}" fill="none" stroke-width="8"/>' if lines else ""
    return f'<g id="face-{name}" class="face-picture">{paths}</g>'
