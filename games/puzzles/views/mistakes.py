from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.puzzles import mistakes
from games.puzzles.questions import NoSuchPuzzle
from games.puzzles.screen import Screen, Stage
from games.puzzles.views.answering import read_try, show
from games.study.views.waiting import needs_the_solver
from games.web.http import HtmxRequest
from games.web.identity import visitor


@require_safe
@needs_the_solver
def next_mistake(request: HtmxRequest) -> HttpResponse:
    deck = mistakes.deck_of(visitor(request).player)
    if not (due := deck.due):
        return render(request, "puzzles/no_mistakes.html", {"deck": deck})
    action = reverse("mistake", args=[due[0].puzzle_id])
    screen = Screen(mistakes.question_for(due[0]), Stage.ASKING, (), request.path, action)
    return show(request, "mistake", screen, title=_("My mistakes"), mistake=due[0], left=len(due))


@require_http_methods(["GET", "HEAD", "POST"])
@needs_the_solver
def one_mistake(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    player = visitor(request).player
    deck = mistakes.deck_of(player)
    if not (player and puzzle_id in deck.mistakes):
        raise NoSuchPuzzle(_("That is not one of your mistakes. If it is, log in first."))
    mistake = deck.mistakes[puzzle_id]
    question, action = mistakes.question_for(mistake), request.path
    tried = read_try(request, question)
    if request.method == "POST":
        mistakes.record(player, mistake, tried.line)
        deck = mistakes.deck_of(player)
        mistake = deck.mistakes[puzzle_id]
    due = deck.due
    if tried.ended and mistake not in due:
        screen = Screen.after(question, tried.line, tried.added_to(action), action)
    else:
        screen = Screen(question, Stage.ASKING, (), action, action)
    return show(request, "mistake", screen, title=_("My mistakes"), mistake=mistake, left=len(due))
