"""The review of a finished game. A step through it is answered with the table alone."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.models import Game
from games.refusals import BadField, MoveIllegal
from games.study import in_play
from games.study.review_page import ReviewPage
from games.study.review_steps import Attempt, Replayed, Step, Summary
from games.study.stored import reviewable, table_for
from games.study.views.waiting import needs_the_solver
from games.table import toolbar
from games.web.errors import refused
from games.web.http import is_htmx, page_number, whole_number
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in

# This bounds the work that one request can ask for. Few games are longer.
TURNS_A_PAGE = 250


@runs_in(STUDY)
@needs_the_solver
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = reviewable(game_id)
    number, show = whole_number(request.GET.get("turn") or "0"), request.GET.get("show", "")
    if show not in ("", "best", "played"):
        raise BadField(_("The move to show is “best” or “played”."))
    if number == 0:
        return _show(request, Summary(_page(request, game, page_number(request))))
    if number is None:
        raise Http404
    return _show(request, Replayed(_page_with_turn(request, game, number), number, show))


@runs_in(STUDY)
@needs_the_solver
def try_again(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    page = _page_with_turn(request, reviewable(game_id), number)
    if page.turn(number).entry.move is None:
        raise Http404
    step = Attempt(page, number)
    in_play.check(visitor(request).player, step.before)
    try:
        if "move" in request.GET:
            step.attempt(request.GET["move"])
    except MoveIllegal as refusal:
        return refused(request, refusal, partial(_show, request, step, refusal=refusal))
    return _show(request, step)


def _page_with_turn(request: HttpRequest, game: Game, number: int) -> ReviewPage:
    if not 1 <= number <= game.turn:
        raise Http404
    return _page(request, game, (number - 1) // TURNS_A_PAGE + 1)


def _page(request: HttpRequest, game: Game, number: int) -> ReviewPage:
    first = (number - 1) * TURNS_A_PAGE
    if first >= game.turn:
        raise Http404
    moves = game.moves_between(first, first + TURNS_A_PAGE - 1)
    if game.imported:  # A record can be written to hold any position but the first.
        positions = (move.position_under(game.rules) for move in moves if move.turn)
        in_play.check(visitor(request).player, *positions)
    reader = visitor(request).player_at(game.public_id)
    return ReviewPage(table_for(game.rules), game, moves, number, reader)


def _show(request: HttpRequest, step: Step, **more: object) -> HttpResponse:
    game = step.page.game
    context = {"game": game, "shown": step.page, "step": step, **more}
    if is_htmx(request):
        return render(request, step.template, context)
    context["toolbar"] = toolbar.for_practice(request, step.address, game.url)
    return render(request, "study/review.html", context)
