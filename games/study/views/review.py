"""The review, “Try it again”, hints and the analysis board."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Game
from games.refusals import BadField, Forbidden, NoSeat, NotInPlay, NotYourTurn
from games.rules import MAX_PLAYERS
from games.solver import ranked
from games.study import analysis
from games.study.pictures import picture
from games.study.retry import Retry
from games.study.review_page import ReviewPage
from games.study.stored import StillSolving, entry_of, reviewable, table_for
from games.table.scene import Scene
from games.web.errors import with_status
from games.web.http import is_htmx, page_of
from games.web.identity import visitor

# This bounds the work that one request can ask for. Few games are longer.
TURNS_A_PAGE = 250

View = Callable[..., HttpResponse]


def needs_the_solver(view: View) -> View:
    """While a table is being built, show a page that says so and reloads itself."""

    @require_safe
    @wraps(view)
    def view_or_wait(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except StillSolving as wait:
            template = "study/_solving.html" if is_htmx(request) else "study/solving.html"
            response = render(request, template, {"wait": wait})
            response["Refresh"] = wait.headers["Retry-After"]
            return response

    return view_or_wait


@needs_the_solver
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = reviewable(game_id)
    page = page_of(request, game.moves.all(), TURNS_A_PAGE)
    reader = game.you(visitor(request).player_at(game_id)) or 1
    shown = ReviewPage(table_for(game.rules), game, list(page), reader)
    return render(request, "study/review.html", {"game": game, "shown": shown, "page": page})


@needs_the_solver
def try_again(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = reviewable(game_id)
    if not 1 <= number <= game.turn:
        raise Http404
    position, _seat, roll, played = entry_of(game, game.moves.get(turn=number - 1))
    if roll is None or played is None:
        raise Http404
    retry = Retry(table_for(game.rules), game, position, roll, played)
    page = (number - 1) // TURNS_A_PAGE + 1
    context = {"game": game, "retry": retry, "number": number, "review_page": page}
    try:
        if "move" in request.GET:
            retry.attempt(request.GET["move"])
    except BadField as refusal:
        return _refused(request, "study/retry.html", context, refusal)
    return render(request, "study/retry.html", context)


@needs_the_solver
def hint(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.find(game_id)
    scene = Scene(game, visitor(request).player_at(game_id))
    if not scene.you:
        raise NoSeat
    if len(game.people) > 1 or game.hotseat:
        raise Forbidden(_("Hints are only for games against the computer."))
    if game.finished:
        raise NotInPlay
    if not (scene.your_turn and scene.roll):
        raise NotYourTurn
    options = ranked(table_for(game.rules), scene.position, scene.roll)
    context = {"game": game, "best": picture(scene.position, options[0])}
    return render(request, "study/_hint.html" if is_htmx(request) else "study/hint.html", context)


@needs_the_solver
def analysis_board(request: HttpRequest) -> HttpResponse:
    position, roll, refusal = analysis.read(request.GET)
    board = analysis.Analysis(table_for(position.rules), position, roll)
    try:
        if refusal:
            raise refusal
        if key := request.GET.get("change"):
            row = board.row(key)
            context = {"analysis": board, "row": row, "groups": board.choices(row)}
            return render(request, "study/choose_trio.html", context)
    except BadField as problem:
        typed = _notation_fields(
            request.GET.get("house") or position.house,
            request.GET.getlist("trio") or position.trios,
        )
        return _refused(request, "study/analysis.html", {"analysis": board, **typed}, problem)
    fields = _notation_fields(position.house, position.trios)
    return render(request, "study/analysis.html", {"analysis": board, **fields})


def _notation_fields(house: object, trios: Sequence[object]) -> dict[str, object]:
    return {"house": house, "trios": [*trios, *[""] * MAX_PLAYERS][:MAX_PLAYERS]}


def _refused(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: BadField
) -> HttpResponse:
    return with_status(render(request, template, {**context, "refusal": refusal}), refusal)
