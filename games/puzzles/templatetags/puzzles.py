from contextlib import suppress
from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.translation import ngettext

from games.puzzles import daily, local_time, solving
from games.rules import OPENING_HOUSE, TREE
from games.study.stored import StillSolving
from games.web.identity import visitor

register = template.Library()


@register.filter
def from_now(moment: datetime) -> str:
    """Such as "in 3 days", rounded to the largest unit that fits."""
    minutes = max(1, round((moment - timezone.now()) / timedelta(minutes=1)))
    hours, days = round(minutes / 60), round(minutes / (24 * 60))
    if minutes < 60:
        return ngettext("in %(n)s minute", "in %(n)s minutes", minutes) % {"n": minutes}
    if hours < 24:
        return ngettext("in %(n)s hour", "in %(n)s hours", hours) % {"n": hours}
    return ngettext("in %(n)s day", "in %(n)s days", days) % {"n": days}


@register.inclusion_tag("puzzles/_daily_card.html", takes_context=True)
def daily_puzzle_card(context: template.Context, is_main: bool = False) -> dict[str, object]:
    """Today's puzzle, for the first page. It needs neither an account nor the solver's table."""
    request, house, trio = context["request"], OPENING_HOUSE, TREE
    now = local_time.now_for(request)
    today = now.date()
    with suppress(StillSolving):
        puzzle = daily.puzzle_of(today).puzzle
        house, trio = puzzle.house, puzzle.trios[0]
    return {
        "today": today,
        "levels": [level <= daily.wanted_on(today).level for level in solving.LEVELS],
        "house": house,
        "trio": trio,
        "streak": daily.streak_at(visitor(request).player, now),
        "is_main": is_main,
    }
