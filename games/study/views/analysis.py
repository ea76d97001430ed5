"""The analysis board. A change to it is answered with the table alone."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.refusals import BadField
from games.rules import MAX_PLAYERS
from games.study import in_play
from games.study.analysis import AnalysisForm
from games.study.analysis_page import Analysis
from games.study.stored import table_for
from games.study.views.waiting import needs_the_solver
from games.table import toolbar
from games.web.errors import refused, with_status
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in


@runs_in(STUDY)
@require_safe
@needs_the_solver
def analysis_board(request: HtmxRequest) -> HttpResponse:
    form, withheld = AnalysisForm(request.GET), None
    form.full_clean()
    position, roll, near = (form.cleaned_data[name] for name in ("position", "roll", "near"))
    try:
        in_play.check(visitor(request).player, position)
    except in_play.PositionInPlay as reason:
        withheld = reason
    board = Analysis(None if withheld else table_for(position.rules), position, roll, near)
    show = partial(_show, request, form, board, withheld=withheld)
    try:
        if key := cleaned_or_refused(form)["change"]:
            row = board.row(key)
            context = {"analysis": board, "row": row, "groups": board.choices(row)}
            return render(request, "study/choose_trio.html", context)
    except BadField as problem:
        return refused(request, problem, partial(show, refusal=problem))
    return with_status(show(), withheld) if withheld else show()


def _show(
    request: HtmxRequest, form: AnalysisForm, board: Analysis, **more: object
) -> HttpResponse:
    # After a typo, the fields of the notation keep what was typed.
    typed = {name: form[name].value() for name in ("house", "trio") if "refusal" in more}
    trios = typed.get("trio") or board.position.trios
    context = {
        "analysis": board,
        "position": board.position,
        "house": typed.get("house") or board.position.house,
        "trios": [*trios, *[""] * MAX_PLAYERS][:MAX_PLAYERS],
        **more,
    }
    if request.htmx:
        return render(request, "study/analysis/_table.html", context)
    context["toolbar"] = toolbar.for_practice(request, board.url, reverse("home"), _("Home page"))
    return render(request, "study/analysis.html", context)
