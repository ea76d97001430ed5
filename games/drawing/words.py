"""Trios, moves and results in the reader's language."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import cache, lru_cache

from django.utils import formats, timezone
from django.utils.html import escape, format_html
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
    Face.TIP: gettext_lazy("Knock over a pyramid or a stack."),
    Face.HOP: gettext_lazy("Jump a standing pyramid to a new place."),
    Face.SWAP: gettext_lazy("Make two pyramids trade places."),
    Face.AIM: gettext_lazy("Turn a pyramid left, right or up."),
    Face.DIG: gettext_lazy("Make a fallen pyramid dig and stand up."),
    Face.WILD: gettext_lazy("Choose any one of the five actions."),
}
_GOALS = (
    gettext_lazy("Make your red pyramids look like the ones in the House."),
    gettext_lazy("Make your blue pyramids look like the ones in the House."),
    gettext_lazy("Make your yellow pyramids look like the ones in the House."),
    gettext_lazy("Make your purple pyramids look like the ones in the House."),
)
_PIECES = {
    "S": pgettext_lazy("piece", "small"),
    "M": pgettext_lazy("piece", "medium"),
    "L": pgettext_lazy("piece", "large"),
}
_ONTO = {
    "S": gettext_lazy("onto the small one"),
    "M": gettext_lazy("onto the medium one"),
    "L": gettext_lazy("onto the large one"),
}
_UNDER = {
    "S": gettext_lazy("under the small one"),
    "M": gettext_lazy("under the medium one"),
    "L": gettext_lazy("under the large one"),
}
_CARRYING = {
    "S": gettext_lazy("carrying the small one"),
    "M": gettext_lazy("carrying the medium one"),
    "L": gettext_lazy("carrying the large one"),
}


def face(name: str) -> str:
    """What is written on a side of the die."""
    return str(_FACES[Face(name)])


def instruction(roll: str) -> str:
    return str(_INSTRUCTIONS[Face(roll)])


def what_to_do(roll: str) -> str:
    """The instruction, and the first step towards it."""
    return _what_to_do(roll, get_language())


@cache
def _what_to_do(roll: str, language: str) -> str:
    if roll == Face.WILD:
        return instruction(roll)
    step = _("Tap one with a ring, or a picture below.")
    return format_html('{} <span class="needs-script">{}</span>', instruction(roll), step)


def goal(seat: int) -> str:
    return str(_GOALS[seat - 1])


def why_the_house(roll: str) -> str:
    """Why a roll goes to the House. A trio can always swap, so only four faces do."""
    if roll == Face.AIM:
        return _("Yours are stacked, so turn a pyramid in the House, or skip.")
    if roll == Face.DIG:
        return _("Yours cannot dig, so stand up a fallen one in the House, or skip.")
    if roll == Face.TIP:
        return _("Yours have all fallen, so knock one over in the House, or skip.")
    return _("Yours have all fallen, so hop one in the House, or skip.")


def rerolls(faces: Sequence[str]) -> str:
    """Says which of a turn's rolls were thrown away, if any were."""
    thrown_away = dict.fromkeys(faces[:-1])
    if not thrown_away:
        return ""
    return ngettext(
        "%(rolls)s was not possible, so the die was rolled again.",
        "%(rolls)s were not possible, so the die was rolled again.",
        len(thrown_away),
    ) % {"rolls": listed(map(face, thrown_away))}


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
        return _("Skip")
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
    details = {"piece": name}
    if action is Action.SWAP:
        details["other"] = piece(taken[1])
        return _("the %(piece)s and %(other)s pyramids swap places") % details
    if action is Action.TIP and len(taken) > 1:
        return _("the stack falls to the left") if left else _("the stack falls to the right")
    if action is Action.TIP and left:
        return _("the %(piece)s pyramid falls to the left") % details
    if action is Action.TIP:
        return _("the %(piece)s pyramid falls to the right") % details
    if action is Action.AIM and landed.upright:
        return _("the %(piece)s pyramid stands up") % details
    if action is Action.AIM and left:
        return _("the %(piece)s pyramid turns to point left") % details
    if action is Action.AIM:
        return _("the %(piece)s pyramid turns to point right") % details
    details["where"] = _where(action, taken, before, after)
    if action is Action.DIG:
        return _("the %(piece)s pyramid digs and comes up %(where)s") % details
    hop = _("the %(piece)s pyramid hops %(where)s") % details
    if len(taken) == 1:
        return hop
    return f"{hop}, {_CARRYING[taken[1]] if len(taken) == 2 else _('carrying the other two')}"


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
    """In whole hours, or as minutes and seconds in the last hour."""
    if seconds < 3600:
        return f"{seconds // 60}:{seconds % 60:02}"
    # A clock that has only just started still shows its full time.
    hours = (seconds + 300) // 3600
    days, rest = divmod(hours, 24)
    if days < 2 or not rest:
        return duration(hours * 3600)
    return _("%(days)s %(hours)s h") % {"days": duration(days * 86400), "hours": rest}


def moment(at: datetime, precision: str = "time") -> SafeString:
    """In UTC, which a script puts into the reader's zone. Precision: "time" or "date"."""
    day, stamp = _day(at.date(), get_language()), at.isoformat(timespec="seconds")
    if precision == "date":
        return SafeString(f'<time datetime="{stamp}" data-local="date">{day}</time>')
    return SafeString(f'<time datetime="{stamp}" data-local="time">{day}, {at:%H:%M} UTC</time>')


def ago(at: datetime) -> SafeString:
    """Such as "5 min ago". After a week it is the date."""
    minutes = int((timezone.now() - at).total_seconds()) // 60
    hours, days = minutes // 60, minutes // (24 * 60)
    if days >= 7:
        return moment(at, "date")
    if days:
        text = ngettext("%(n)s day ago", "%(n)s days ago", days) % {"n": days}
    elif hours:
        text = ngettext("%(n)s hour ago", "%(n)s hours ago", hours) % {"n": hours}
    else:
        text = _("%(n)s min ago") % {"n": minutes} if minutes > 0 else _("Just now")
    return format_html('<time datetime="{}">{}</time>', at.isoformat(timespec="seconds"), text)


@lru_cache(maxsize=1024)
def _day(day: date, language: str) -> SafeString:
    return escape(formats.date_format(day, "j M Y"))
