"""The rows on the table, and where each stands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.drawing import svg, words
from games.drawing.parts import Blank, part
from games.rules import Position, Trio

HOUSE = "house"
# Opponents sit round the table in the order that they play after you.
_PLACES = [(), ("far",), ("left", "right"), ("left", "far", "right")]


class Row(NamedTuple):
    key: str  # "house", or a seat's number
    trio: Trio
    name: str
    place: str
    state: str  # "moving", "won", "departed", "empty", "over" (the House, unmatched) or ""
    yours: bool
    change: str  # the action done on it since the reader's last turn

    @property
    def markup(self) -> SafeString:
        return part(
            "table/_row.html",
            key=self.key,
            place=self.place,
            state=self.state,
            yours=self.yours,
            change=self.change,
            name=Blank(self.name),
            trio=Blank(self.trio.text),
            drawing=Blank(svg.drawing(self.trio)),
            description=Blank(words.trio(self.trio)),
        )


def rows(
    position: Position,
    names: Sequence[str],
    you: int | None = None,
    changes: Mapping[str, str] | None = None,
) -> list[Row]:
    """From the far side to the near side. A seat with no name is drawn as empty."""
    changes = changes or {}

    def row(seat: int, place: str) -> Row:
        name = names[seat - 1] if seat <= len(names) else ""
        state = _state(position, seat) if name else "empty"
        key, trio = str(seat), position.trio(seat)
        return Row(
            key, trio, name or _("Empty seat"), place, state, seat == you, changes.get(key, "")
        )

    count, near = len(position.trios), you or 1
    others = [(near + step) % count + 1 for step in range(count - 1)]
    matched = any(position.trio(seat) == position.house for seat in position.winners)
    state = "won" if matched else "over" if position.winners else ""
    return [
        *map(row, others, _PLACES[count - 1]),
        Row(HOUSE, position.house, _("The House"), "middle", state, False, changes.get(HOUSE, "")),
        row(near, "near"),
    ]


def _state(position: Position, seat: int) -> str:
    if seat in position.winners:
        return "won"
    if seat in position.departed:
        return "departed"
    return "moving" if seat == position.to_move and not position.winners else ""
