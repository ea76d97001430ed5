"""Places at the table that other features fill, each from its own `slots.py`.

A filler runs at every drawing of every table. So it decides from the game's fields or a cookie,
and returns "" before it makes any query. Watchers share one drawing: if `scene.you` is None, the
markup must not depend on who is reading.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto

from django.http import HttpRequest
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.table import board
from games.table.scene import Scene

Filler = Callable[[HttpRequest, Scene], str]
BarFiller = Callable[[HttpRequest, Scene], Mapping[int, str]]


class Place(Enum):
    HEAD = auto()  # in the <head> of a whole page
    TOOLBAR = auto()  # before the toolbar's own buttons, on a whole page
    NOTE = auto()  # a line over the board: <p class="table-note">
    TRAY = auto()  # the foot of the tray, while the game is in play
    END = auto()  # in the end card, above its buttons
    # These three are in the end card once the contest is over.
    SCORE = auto()  # right above its buttons
    NEXT = auto()  # its main button
    AGAIN = auto()  # the button beside that


FILLERS: dict[Place, list[Filler]] = {place: [] for place in Place}
BAR_FILLERS: list[BarFiller] = []


def fills(place: Place) -> Callable[[Filler], Filler]:
    def register(filler: Filler) -> Filler:
        FILLERS[place].append(filler)
        return filler

    return register


def fills_bars(filler: BarFiller) -> BarFiller:
    """The filler gives markup by seat, which is put in those players' bars."""
    BAR_FILLERS.append(filler)
    return filler


def board_with_bars(request: HttpRequest, scene: Scene) -> SafeString:
    additions = [found for filler in BAR_FILLERS if (found := filler(request, scene))]
    if not additions:
        return scene.drawn_board

    def filled(row: board.Row) -> board.Row:
        added = [
            markup for each in additions for seat, markup in each.items() if str(seat) == row.key
        ]
        score = SafeString("".join(map(conditional_escape, [*added, row.bar.score])))
        return row._replace(bar=row.bar._replace(score=score))

    return board.drawn(list(map(filled, scene.rows)))


def draw(place: Place, request: HttpRequest, scene: Scene) -> SafeString:
    drawn = [markup for filler in FILLERS[place] if (markup := filler(request, scene))]
    return SafeString("".join(map(conditional_escape, drawn)))
