"""The lesson and the rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models.game import PUBLIC_ID
from games.refusals import MoveIllegal
from games.rules import IllegalMove, Move, UnreadableMove
from games.table import board
from games.table.lesson import PUZZLES
from games.table.offer import offer
from games.web.http import is_htmx


@require_safe
def lesson(request: HttpRequest, number: int = 1) -> HttpResponse:
    """A puzzle or, given `?move=`, how that move turns out. Nothing is stored.

    `?game=` is the invitation that the learner came from, and is led back to.
    """
    if not 1 <= number <= len(PUZZLES):
        raise Http404
    puzzle, tried = PUZZLES[number - 1], request.GET.get("move")
    try:
        position = (
            puzzle.position.play(puzzle.roll, Move.parse(tried)) if tried else puzzle.position
        )
    except (UnreadableMove, IllegalMove):
        raise MoveIllegal from None
    came_from = request.GET.get("game", "")
    context = {
        "came_from": came_from if PUBLIC_ID.fullmatch(came_from) else "",
        "puzzle": puzzle,
        "number": number,
        "total": len(PUZZLES),
        "solved": bool(position.winners),
        "rows": board.rows(position, [_("Your row")]),
        "offer": None if tried else offer(position, puzzle.roll),
    }
    return render(
        request,
        "table/learn/_puzzle.html" if is_htmx(request) else "table/learn/lesson.html",
        context,
    )


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "table/learn/rules.html")
