"""Places at the table that other features fill, each from its own `slots.py`.

A filler runs at every drawing of every table. So it decides from the game's fields or a cookie,
and returns "" before it makes any query. Watchers share one drawing: if `scene.you` is None, the
markup must not depend on who is reading.
"""

from collections.abc import Callable
from enum import Enum, auto

from django.http import HttpRequest
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.table.scene import Scene

Filler = Callable[[HttpRequest, Scene], str]


class Place(Enum):
    HEAD = auto()  # in the <head> of a whole page
    TOOLBAR = auto()  # before the toolbar's own buttons, on a whole page
    NOTE = auto()  # a line over the board: <p class="table-note">
    WAIT = auto()  # in the tray, while someone else is to move
    TRAY = auto()  # the foot of the tray, while the game is in play
    END = auto()  # in the end card, above its buttons
    # These four are in the end card once the contest is over.
    SCORE = auto()  # one line above its buttons: <p class="score">
    NEXT = auto()  # its main button, where there is a better way on than to play again
    AGAIN = auto()  # its main button otherwise
    MORE = auto()  # a small button under that


FILLERS: dict[Place, list[Filler]] = {place: [] for place in Place}


def fills(place: Place) -> Callable[[Filler], Filler]:
    def register(filler: Filler) -> Filler:
        FILLERS[place].append(filler)
        return filler

    return register


def draw(place: Place, request: HttpRequest, scene: Scene) -> SafeString:
    drawn = [markup for filler in FILLERS[place] if (markup := filler(request, scene))]
    return SafeString("".join(map(conditional_escape, drawn)))
