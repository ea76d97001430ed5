"""What the queue adds to the table of a match."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html

from games.seeks import browser, queue
from games.table import slots
from games.table.scene import Scene


@slots.fills(slots.Place.HEAD)
def arrival_from_the_queue(request: HttpRequest, scene: Scene) -> str:
    """Tells `kept.js` which game the nonce that it sent to the queue belongs to."""
    place = browser.place_kept_at_table(request)
    if not (place and place.game):
        return ""
    first_game = scene.contest.first_game.public_id
    return format_html('<meta name="from-queue" content="{}">', first_game)


@slots.fills(slots.Place.MORE)
def new_opponent(request: HttpRequest, scene: Scene) -> str:
    """Decided by the match's terms, which costs no query and covers a rematch too."""
    game = scene.game
    same_terms = (game.players, game.first_to, game.clock) == (2, queue.FIRST_TO, queue.CLOCK)
    if not (same_terms and scene.you and scene.ends_match) or game.in_tournament:
        return ""
    return render_to_string("seeks/_new_opponent.html", request=request)
