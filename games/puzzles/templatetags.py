from contextlib import suppress

from django import template
from django.utils.safestring import SafeString

from games.drawing.parts import part
from games.puzzles import daily, local_time, solving
from games.rules import OPENING_HOUSE, TREE
from games.study.stored import StillSolving
from games.web.identity import visitor

register = template.Library()


@register.simple_tag(takes_context=True)
def daily_puzzle_card(context: template.Context, leads_on: bool = True) -> SafeString:
    """Today's puzzle, for the first page. It needs neither an account nor the solver's table."""
    request, house, trio = context["request"], OPENING_HOUSE, TREE
    today = local_time.now_for(request).date()
    with suppress(StillSolving):
        puzzle = daily.puzzle_of(today).puzzle
        house, trio = puzzle.house, puzzle.trios[0]
    return part(
        "puzzles/_daily_card.html",
        today=today,
        levels=tuple(level <= daily.wanted_on(today).level for level in solving.LEVELS),
        house=house,
        trio=trio,
        streak=daily.streak_of(visitor(request).player, today),
        leads_on=leads_on,
    )
