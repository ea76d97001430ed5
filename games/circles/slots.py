"""What a circle adds to the table."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.circles.score import Score, Side
from games.models.circle import circle_url
from games.table import slots
from games.table.scene import Scene


@slots.fills(slots.Place.SCORE)
def how_it_stands(request: HttpRequest, scene: Scene) -> str:
    game = scene.game
    if not (scene.you and game.started_at):
        return ""
    standing = scene.sequel.standing
    if standing.circle_id:
        # Bots are not members, and logging in can leave one person with two seats.
        seats = [game.seats_held_by(pk)[0] for pk in game.people]
    elif game.players == 2 and game.seat(2).bot and not scene.ends_match:
        return ""  # The computer's ladder has this line.
    elif len(game.people) == 1:
        seats = game.seats
    else:
        return ""
    yours = [] if game.hotseat else scene.your_seats
    score = Score(Side(seat, standing.wins[seat.number], seat in yours) for seat in seats)
    url = circle_url(standing.circle_id) if standing.circle_id else ""
    # A match's own result stands above this, and leaves room for one short line.
    rival = None if scene.ends_match else score.rival
    context = {"score": score, "rival": rival, "url": url, "ends_match": scene.ends_match}
    return render_to_string("circles/_end_card.html", context) if score else ""
