"""The analysis board. A change to it is answered with the table alone."""

from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.refusals import BadField
from games.rules import MAX_PLAYERS
from games.study import analysis, in_play
from games.study.analysis_page import Analysis
from games.study.stored import table_for
from games.study.views.waiting import needs_the_solver
from games.table import toolbar
from games.web.errors import refused, with_status
from games.web.http import is_htmx, whole_number
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in


@runs_in(STUDY)
@needs_the_solver
def analysis_board(request: HttpRequest) -> HttpResponse:
    position, roll, refusal = analysis.read(request.GET)
    near, withheld = whole_number(request.GET.get("near")), None
    try:
        in_play.check(visitor(request).player, position)
    except in_play.PositionInPlay as reason:
        withheld = reason
    board = Analysis(None if withheld else table_for(position.rules), position, roll, near)
    show = partial(_show, request, board, withheld=withheld)
    try:
        if refusal:
            raise refusal
        if key := request.GET.get("change"):
            row = board.row(key)
            context = {"analysis": board, "row": row, "groups": board.choices(row)}
            return render(request, "study/choose_trio.html", context)
    except BadField as problem:
        return refused(request, problem, partial(show, refusal=problem))
    return with_status(show(), withheld) if withheld else show()


def _show(request: HttpRequest, board: Analysis, **more: object) -> HttpResponse:
    # After a typo, the fields of the notation keep what was typed.
    typed = request.GET if "refusal" in more else QueryDict()
    trios = typed.getlist("trio") or board.position.trios
    context = {
        "analysis": board,
        "position": board.position,
        "house": typed.get("house") or board.position.house,
        "trios": [*trios, *[""] * MAX_PLAYERS][:MAX_PLAYERS],
        **more,
    }
    if is_htmx(request):
        return render(request, "study/analysis/_table.html", context)
    context["toolbar"] = toolbar.for_practice(request, board.url, "/", _("Home page"))
    return render(request, "study/analysis.html", context)
