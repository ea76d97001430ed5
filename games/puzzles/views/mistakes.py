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
    deck = mistakes.Deck(visitor(request).player)
    if not (due := deck.due(limit=1)):
        return render(request, "puzzles/no_mistakes.html", {"deck": deck})
    action = reverse("mistake", args=[due[0].puzzle_id])
    screen = Screen(mistakes.question_for(due[0]), Stage.ASKING, (), request.path, action)
    return show(
        request, "mistake", screen, title=_("My mistakes"), mistake=due[0], left=deck.due_count
    )


@require_http_methods(["GET", "HEAD", "POST"])
@needs_the_solver
def one_mistake(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    player = visitor(request).player
    deck = mistakes.Deck(player)
    mistake = deck.find(puzzle_id)
    if not (player and mistake):
        raise NoSuchPuzzle(_("That is not one of your mistakes. If it is, log in first."))
    question, action = mistakes.question_for(mistake), request.path
    tried = read_try(request, question)
    if request.method == "POST":
        mistakes.record(player, mistake, tried.line)
        deck = mistakes.Deck(player)
        mistake = deck.find(puzzle_id) or mistake
    if tried.ended and not mistake.is_due:
        screen = Screen.after(question, tried.line, tried.added_to(action), action)
    else:
        screen = Screen(question, Stage.ASKING, (), action, action)
    return show(
        request, "mistake", screen, title=_("My mistakes"), mistake=mistake, left=deck.due_count
    )
