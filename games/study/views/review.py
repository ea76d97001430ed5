"""The review of a finished game. A step through it is answered with the table alone."""

from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.models import Game
from games.refusals import MoveIllegal
from games.study import in_play
from games.study.forms import AttemptForm, ReviewForm
from games.study.review_page import ReviewPage
from games.study.review_steps import Attempt, Replayed, Step, Summary
from games.study.stored import NoReview, reviewable, table_for
from games.study.views.waiting import needs_the_solver
from games.table import toolbar
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest, page_number
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in

# This bounds the work that one request can ask for. Few games are longer.
TURNS_A_PAGE = 250


@runs_in(STUDY)
@require_safe
@needs_the_solver
def review(request: HtmxRequest, game_id: str) -> HttpResponse:
    game = reviewable(game_id)
    form = ReviewForm(request.GET)
    if form.has_error("turn"):
        raise Http404
    fields = cleaned_or_refused(form)
    if not (number := fields["turn"]):
        return _show(request, Summary(_page(request, game, page_number(request))))
    return _show(request, Replayed(_page_with_turn(request, game, number), number, fields["show"]))


@runs_in(STUDY)
@require_safe
@needs_the_solver
def try_again(request: HtmxRequest, game_id: str, number: int) -> HttpResponse:
    page = _page_with_turn(request, reviewable(game_id), number)
    if page.turn(number).entry.move is None:
        raise Http404
    step = Attempt(page, number)
    in_play.check(visitor(request).player, step.before)
    form = AttemptForm(request.GET)
    try:
        if "move" in form.data:
            step.attempt(cleaned_or_refused(form)["move"])
    except MoveIllegal as refusal:
        return refused(request, refusal, partial(_show, request, step, refusal=refusal))
    return _show(request, step)


@runs_in(STUDY)
@require_safe
@vary_on_headers("HX-Request")
@needs_the_solver
def summary(request: HtmxRequest, game_id: str) -> HttpResponse:
    """The review's accuracy and luck, as a fragment."""
    game = Game.objects.find(game_id)
    if not game.finished:
        raise NoReview
    if not request.htmx:
        return redirect("review", game_id)
    if not game.turn:
        return HttpResponse()
    page = _page(request, game, 1)
    context = {"cards": page.scorecards, "verdict": page.verdict}
    return render(request, "study/_scorecards.html", context)


def _page_with_turn(request: HtmxRequest, game: Game, number: int) -> ReviewPage:
    if not 1 <= number <= game.turn:
        raise Http404
    return _page(request, game, (number - 1) // TURNS_A_PAGE + 1)


def _page(request: HtmxRequest, game: Game, number: int) -> ReviewPage:
    first = (number - 1) * TURNS_A_PAGE
    if first >= game.turn:
        raise Http404
    moves = game.moves_between(first, first + TURNS_A_PAGE - 1)
    if game.imported:  # A record can be written to hold any position but the first.
        positions = (move.position_under(game.rules) for move in moves if move.turn)
        in_play.check(visitor(request).player, *positions)
    reader = visitor(request).player_at(game.public_id)
    return ReviewPage(table_for(game.rules), game, moves, number, reader)


def _show(request: HtmxRequest, step: Step, **more: object) -> HttpResponse:
    game = step.page.game
    context = {"game": game, "shown": step.page, "step": step, **more}
    if request.htmx:
        return render(request, step.template, context)
    context["toolbar"] = toolbar.for_practice(request, step.address, game.url)
    return render(request, "study/review.html", context)
