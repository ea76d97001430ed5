"""What the coach and the computer's ladder add to the table."""

from typing import cast

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.study import careers, coach, strengths
from games.table import slots
from games.table.scene import Scene
from games.web.identity import visitor


@slots.fills(slots.Place.TOOLBAR)
def switch(request: HttpRequest, scene: Scene) -> str:
    if not coach.is_offered(scene):
        return ""
    context = {
        "game": scene.game,
        "on": coach.is_on(request, scene),
        "csrf_token": visitor(request).csrf_token,
    }
    return render_to_string("study/coach/_switch.html", context)


@slots.fills(slots.Place.NOTE)
def comment(request: HttpRequest, scene: Scene) -> str:
    """At the end, the card has the last word, and the review judges the last move."""
    if scene.game.finished or not coach.is_on(request, scene):
        return ""
    return render_to_string("study/coach/_comment.html", {"comment": coach.comment(scene)})


@slots.fills(slots.Place.SCORE)
def place_on_the_ladder(request: HttpRequest, scene: Scene) -> str:
    if scene.ends_match or not (ladder := _ladder(scene)):  # A match has its own score.
        return ""
    context = {"ladder": ladder, "rung": ladder.rung_of(scene.game.seat(2).bot)}
    return render_to_string("study/_ladder_line.html", context)


@slots.fills(slots.Place.NEXT)
def next_rung(request: HttpRequest, scene: Scene) -> str:
    """After a win on a rung that is climbed, if the one above is not."""
    ladder = _ladder(scene) if scene.you_won else None
    if not (ladder and ladder.next):
        return ""
    game, bot = scene.game, ladder.next.bot
    if ladder.rung_of(game.seat(2).bot).above != bot:
        return ""
    context = {"game": game, "bot": bot, "name": game.seat(1).own_name}
    return render_to_string("study/_next_rung.html", context, request)


def _ladder(scene: Scene) -> strengths.Ladder | None:
    """Only for one person against one bot, which always sits second."""
    game, player = scene.game, scene.player
    if not (player and scene.you and game.turn and game.players == 2 and game.seat(2).bot):
        return None
    if "ladder" not in vars(scene):  # One reading serves both places.
        vars(scene)["ladder"] = strengths.ladder(careers.totals_of(player))
    return cast("strengths.Ladder", vars(scene)["ladder"])


@slots.fills(slots.Place.HEAD)
def assets(request: HttpRequest, scene: Scene) -> str:
    return render_to_string("study/coach/_assets.html") if coach.is_on(request, scene) else ""
