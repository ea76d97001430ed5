"""What claims add to the table: the question for a watcher, and news for the players."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.claims import asking, news
from games.table import slots
from games.table.scene import Scene
from games.web.identity import visitor

MOST_NOTES = 2


@slots.fills(slots.Place.TOOLBAR)
def form_for_the_question(request: HttpRequest, scene: Scene) -> str:
    """It lies outside the table, which watchers share, because it holds a CSRF token."""
    may_watch = not scene.you or visitor(request).used_pass
    if not (may_watch and scene.live and asking.is_among_friends(scene.game)):
        return ""
    return render_to_string("claims/_form.html", {"game": scene.game}, request)


@slots.fills(slots.Place.TRAY)
@slots.fills(slots.Place.END)
def question(request: HttpRequest, scene: Scene) -> str:
    game = scene.game
    if scene.you or scene.reserved_for_you or (game.finished and not asking.is_among_friends(game)):
        return ""
    context = {
        "game": game,
        "asked": asking.open_claims(visitor(request), game),
        "seats": asking.seats_to_offer(game),
        "may_be_guest": scene.for_a_stranger and any(seat.is_guest for seat in game.seats),
        "may_log_in": scene.for_a_stranger and any(seat.username for seat in game.seats),
    }
    return render_to_string("claims/_watcher.html", context)


@slots.fills(slots.Place.NOTE)
def notes(request: HttpRequest, scene: Scene) -> str:
    player = scene.player
    if not (player and player.claims_since and scene.you and player == visitor(request).player):
        return ""
    claims = [claim for claim in news.unread(player) if claim.guest_id in scene.game.people]
    context = {"claims": claims[:MOST_NOTES], "you": player, "next": scene.url}
    return render_to_string("claims/_news.html", context, request) if claims else ""
