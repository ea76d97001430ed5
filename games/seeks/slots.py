"""The way back into the queue, at the end of a match."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.seeks import queue
from games.table import slots
from games.table.scene import Scene


@slots.fills(slots.Place.NEXT)
def new_opponent(request: HttpRequest, scene: Scene) -> str:
    """Decided by the match's terms, which costs no query and covers a rematch too."""
    game = scene.game
    same_terms = (game.players, game.first_to, game.clock) == (2, queue.FIRST_TO, queue.CLOCK)
    if not (same_terms and scene.you and scene.ends_match) or game.in_tournament:
        return ""
    return render_to_string("seeks/_new_opponent.html", request=request)
