"""Trios, moves and results in the reader's language."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache

from django.utils import formats
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import get_language, gettext_lazy, ngettext, pgettext_lazy
from django.utils.translation import gettext as _

from games.rules import Action, Column, Face, Facing, Move, Target, Trio

_FACES = {
    Face.TIP: pgettext_lazy("die", "Tip"),
    Face.HOP: pgettext_lazy("die", "Hop"),
    Face.SWAP: pgettext_lazy("die", "Swap"),
    Face.AIM: pgettext_lazy("die", "Aim"),
    Face.DIG: pgettext_lazy("die", "Dig"),
    Face.WILD: pgettext_lazy("die", "Wild"),
}
_INSTRUCTIONS = {
    Face.TIP: gettext_lazy("Knock over a standing piece or a stack."),
    Face.HOP: gettext_lazy("Make a standing piece jump."),
    Face.SWAP: gettext_lazy("Make two pieces trade places."),
    Face.AIM: gettext_lazy("Point a single piece another way."),
    Face.DIG: gettext_lazy("Tunnel a lying piece: it comes up standing."),
    Face.WILD: gettext_lazy("Choose any action."),
}
_PIECES = {
    "S": pgettext_lazy("piece", "small"),
    "M": pgettext_lazy("piece", "medium"),
    "L": pgettext_lazy("piece", "large"),
}
_ONTO = {
    "S": gettext_lazy("onto small"),
    "M": gettext_lazy("onto medium"),
    "L": gettext_lazy("onto large"),
}
_UNDER = {
    "S": gettext_lazy("under small"),
    "M": gettext_lazy("under medium"),
    "L": gettext_lazy("under large"),
}


def face(name: str) -> str:
    """What is written on a side of the die."""
    return str(_FACES[Face(name)])


def instruction(roll: str) -> str:
    return str(_INSTRUCTIONS[Face(roll)])


def why_the_house(roll: str) -> str:
    """Why a roll goes to the House. A trio can always swap, so only four faces do."""
    if roll == Face.AIM:
        return _("Your pieces are all stacked, so aim one in the House, or pass.")
    if roll == Face.DIG:
        return _("None of yours is lying down, so dig in the House, or pass.")
    if roll == Face.TIP:
        return _("None of yours is standing, so tip one in the House, or pass.")
    return _("None of yours is standing, so hop one in the House, or pass.")


def rerolls(faces: Sequence[str]) -> str:
    """Says which of a turn's rolls were thrown away, if any were."""
    if len(faces) < 2:
        return ""
    return ngettext(
        "%(rolls)s was not possible, so the die was rolled again.",
        "%(rolls)s were not possible, so the die was rolled again.",
        len(faces) - 1,
    ) % {"rolls": listed(map(face, faces[:-1]))}


def piece(size: str) -> str:
    return str(_PIECES[size])


def listed(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return (
        _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last} if first else last
    )


def trio(row: Trio) -> str:
    """From left to right."""
    return _trio(row, get_language())


@cache
def _trio(row: Trio, language: str) -> str:
    return "; ".join(map(_column, row.columns))


def _column(column: Column) -> str:
    if column.stacked:
        return _("a stack, from the bottom: %(pieces)s") % {
            "pieces": ", ".join(map(piece, column.pieces))
        }
    return {
        Facing.LEFT: _("%(piece)s pointing left"),
        Facing.UP: _("%(piece)s standing"),
        Facing.RIGHT: _("%(piece)s pointing right"),
    }[column.facing] % {"piece": piece(column.pieces)}


def move(played: Move, before: Trio) -> str:
    """What happens to the pieces. `before` is the trio that the move is done on."""
    if played.action is None or played.result is None:
        return _("Pass")
    taken = played.pieces_taken(before)
    return str(capfirst(_what_happens(played.action, taken, before, played.result)))


def move_at_table(played: Move, before: Trio) -> str:
    """Like `move`, but it also says when the pieces are the House's."""
    text = move(played, before)
    if played.target is Target.HOUSE:
        return _("In the House: %(move)s") % {"move": text[0].lower() + text[1:]}
    return text


def _what_happens(action: Action, taken: str, before: Trio, after: Trio) -> str:
    landed, name = after.column(taken[0]), piece(taken[0])
    left = landed.facing is Facing.LEFT
    if action is Action.SWAP:
        return _("%(piece)s and %(other)s swap") % {"piece": name, "other": piece(taken[1])}
    if action is Action.TIP and len(taken) > 1:
        return _("the stack tips left") if left else _("the stack tips right")
    if action is Action.TIP:
        return (_("%(piece)s tips left") if left else _("%(piece)s tips right")) % {"piece": name}
    if action is Action.AIM and not landed.upright:
        return (_("%(piece)s aims left") if left else _("%(piece)s aims right")) % {"piece": name}
    if action is Action.AIM:
        return _("%(piece)s stands up") % {"piece": name}
    details = {"piece": name, "where": _where(action, taken, before, after)}
    if action is Action.DIG:
        return _("%(piece)s digs and comes up %(where)s") % details
    if len(taken) > 1:
        return _("%(piece)s hops %(where)s with its load") % details
    return _("%(piece)s hops %(where)s") % details


def _where(action: Action, taken: str, before: Trio, after: Trio) -> str:
    landed, index = after.column(taken[0]).pieces, after.index(taken[0])
    if landed != taken and action is Action.HOP:
        return str(_ONTO[landed[-len(taken) - 1]])
    if landed != taken:
        return str(_UNDER[landed[1]])
    if action is Action.DIG and index == before.index(taken):
        return _("in place")
    if index == 0:
        return _("to the far left") if action is Action.HOP else _("at the far left")
    if index == len(after.columns) - 1:
        return _("to the far right") if action is Action.HOP else _("at the far right")
    return _("into the middle") if action is Action.HOP else _("in the middle")


def duration(seconds: int) -> str:
    """In the largest unit that says it exactly."""
    if seconds % 86400 == 0:
        return ngettext("%(n)s day", "%(n)s days", n := seconds // 86400) % {"n": n}
    if seconds % 3600 == 0:
        return ngettext("%(n)s hour", "%(n)s hours", n := seconds // 3600) % {"n": n}
    if seconds % 60 == 0:
        return ngettext("%(n)s minute", "%(n)s minutes", n := seconds // 60) % {"n": n}
    return ngettext("%(n)s second", "%(n)s seconds", seconds) % {"n": seconds}


def winners(names: Sequence[object]) -> str:
    if len(names) == 1:
        return _("%(name)s wins") % {"name": names[0]}
    return _("%(names)s share the win") % {"names": listed(names)}


def time_left(seconds: int) -> str:
    """Rounded down to one unit, or as minutes and seconds in the last hour."""
    if seconds < 3600:
        return f"{seconds // 60}:{seconds % 60:02}"
    return duration(seconds - seconds % (3600 if seconds < 2 * 86400 else 86400))


def moment(at: datetime, precision: str = "time") -> SafeString:
    """In UTC, which a script puts into the reader's zone. Precision: "time" or "date"."""
    text = formats.date_format(at, "j M Y" if precision == "date" else r"j M Y, H:i \U\T\C")
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>',
        at.isoformat(timespec="seconds"),
        precision,
        text,
    )
