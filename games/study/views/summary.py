from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.models import Game
from games.study.stored import NoReview
from games.study.summary import summaries, verdict
from games.web.http import is_htmx
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in


@runs_in(STUDY)
@require_safe
@vary_on_headers("HX-Request")
def summary(request: HttpRequest, game_id: str) -> HttpResponse:
    """The reader's figures as a fragment. Without scripts, the review has the same ones."""
    game = Game.objects.find(game_id)
    if not game.finished:
        raise NoReview
    if not is_htmx(request):
        return redirect("review", game_id)
    seats = game.seats_of(visitor(request).player_at(game_id))
    found = summaries(game, seats)
    context = {"game": game, "summaries": found, "verdict": verdict(game, found)}
    return render(request, "study/_summary.html", context)
