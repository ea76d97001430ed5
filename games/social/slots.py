"""What ratings and rematches add to the table."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from games.models import Cancellation
from games.play import rematch
from games.play.contests import Contest
from games.table import slots
from games.table.scene import Scene
from games.web.identity import visitor


@slots.fills(slots.Place.NOTE)
def other_waits_have_ended(request: HttpRequest, scene: Scene) -> str:
    """Shown until each player has had a turn."""
    game = scene.game
    is_opening = scene.live and not game.finished and game.turn < game.players
    if is_opening and any(seat.stopped_waiting for seat in scene.your_seats):
        return render_to_string("social/_stopped_waiting.html")
    return ""


@slots.fills(slots.Place.SCORE)
def rating_change(request: HttpRequest, scene: Scene) -> str:
    if not (_has_played(scene) and scene.game.rated):
        return ""
    context = {"game": scene.game, "seat": scene.you, "now": scene.your_seats[0].rating_text}
    return render_to_string("social/_rating_change.html", context)


@slots.fills(slots.Place.SCORE)
def news_of_the_rematch(request: HttpRequest, scene: Scene) -> str:
    offered = scene.sequel.last_offered if _has_played(scene) else None
    if offered is None:
        return ""
    if offered.cancellation == Cancellation.BUSY:
        return render_to_string("social/_rematch_called_off.html", {"game": offered})
    if offered.cancelled_by and offered.cancellation == Cancellation.DECLINED:
        decliner = offered.seat(offered.cancelled_by)
        if scene.player and decliner.player_id != scene.player.pk:
            return render_to_string("social/_rematch_declined.html", {"seat": decliner})
    if rematch.fell_through(offered) or offered.seats_of(scene.player):
        return ""
    context = {"game": scene.game, "seat": offered.seat(1)}
    return render_to_string("social/_rematch_offer.html", context, request)


@slots.fills(slots.Place.AGAIN)
def rematch_button(request: HttpRequest, scene: Scene) -> str:
    game = scene.game
    # Whoever declined a game has no seat in it, and needs a way on too.
    if not (scene.you or scene.reserved_for_you) or game.in_tournament:
        return ""
    on_offer, last_offered = scene.sequel.on_offer, scene.sequel.last_offered
    standing = scene.sequel.standing
    # A mail's pass opens the rematches, but not their circle.
    has_circle = standing.circle_id and not (standing.is_closed or visitor(request).used_pass)
    if on_offer and has_circle and Contest(on_offer).finished:
        # They have played since, so go on from their latest game and not from this one.
        action = reverse("circle-again", args=[standing.circle_id])
        return render_to_string("social/_rematch.html", {"action": action}, request)
    if not game.started_at or (on_offer and on_offer.seats_of(scene.player)):
        circle = standing.circle_id if has_circle else None
        way_on = {"game": game, "rematch": on_offer, "circle": circle}
        return render_to_string("social/_way_on.html", way_on)
    if standing.is_closed:
        return ""
    action = reverse("rematch", args=[game.public_id])
    context = {"action": action, "last_offered": last_offered, "on_offer": on_offer}
    return render_to_string("social/_rematch.html", context, request)


@slots.fills(slots.Place.MORE)
def play_without_whoever_declined(request: HttpRequest, scene: Scene) -> str:
    game = scene.game
    if not (scene.you and game.cancelled_by and game.cancellation == Cancellation.DECLINED):
        return ""
    decliner, yours = game.seat(game.cancelled_by), game.seat(scene.you)
    rest = game.people - {decliner.player_id, yours.player_id}
    if decliner == yours or not (rest and game.rematch_of) or visitor(request).used_pass:
        return ""
    # The form names opponents by their seats in a game that was played.
    seats = [seat.pk for seat in game.rematch_of.seats if seat.player_id in rest]
    terms = {"rules": game.rules, "clock": game.clock or "", "first_to": game.first_to}
    url = reverse("challenge", query={"opponents": seats, **terms})
    return render_to_string("social/_play_without.html", {"url": url, "seat": decliner})


def _has_played(scene: Scene) -> bool:
    return bool(scene.you and scene.game.started_at)
