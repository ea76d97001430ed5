from django import template
from django.utils import formats
from django.utils.translation import gettext as _

from games import names
from games.drawing import words
from games.models import Player
from games.tournaments.standings import SKILL_DIGITS, Tie, TieBreak

register = template.Library()


@register.filter
def points(value: float) -> str:
    whole, half = divmod(round(2 * value), 2)
    return f"{whole or ''}½" if half else str(whole)


@register.filter
def skill(value: float) -> str:
    """In hundredths, as a match's page gives it."""
    return formats.number_format(f"{100 * value:.{SKILL_DIGITS - 2}f}")


@register.filter
def explained(tie: Tie | None) -> str:
    """Why an entrant stands where they do, beside the next in the table."""
    if tie is None:
        return ""
    if tie.broken_by is TieBreak.SHARED:
        return _("Level with the next on every count")
    if tie.broken_by is TieBreak.SKILL:
        text, shown = _("Ahead on skill: %(own)s to %(theirs)s"), skill
    elif tie.broken_by is TieBreak.HEAD_TO_HEAD:
        text, shown = _("Ahead on wins between them: %(own)s to %(theirs)s"), points
    else:
        text, shown = _("Ahead on opponents’ points: %(own)s to %(theirs)s"), points
    return text % {"own": shown(tie.own), "theirs": shown(tie.theirs)}


@register.filter
def roughly(seconds: int) -> str:
    """Like `duration`, but "1 hour 25 minutes" for "85 minutes"."""
    hours, rest = divmod(seconds, 3600)
    if hours and rest:
        return f"{words.duration(hours * 3600)} {words.duration(rest)}"
    return words.duration(seconds)


@register.filter
def as_organiser(player: Player) -> str:
    """Someone can organise without ever having typed a name."""
    return names.chosen(player.name) or _("The organiser")
