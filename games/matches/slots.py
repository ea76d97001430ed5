"""What a match adds to the tables of its games."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html

from games.table import captions, match_words, slots
from games.table.scene import Scene


@slots.fills(slots.Place.HEAD)
def assets(request: HttpRequest, scene: Scene) -> str:
    if not scene.game.match_id:
        return ""
    return render_to_string("matches/_assets.html", {"scene": scene})


@slots.fills(slots.Place.NOTE)
def where_the_match_stands(request: HttpRequest, scene: Scene) -> str:
    game = scene.game
    if not (game.match and game.started_at):
        return ""
    news = match_words.leavers(game) or _last_result(scene)
    return format_html(
        '<p class="table-note" id="match-note">{} · {}</p>',
        match_words.game_number(game.number),
        captions.with_name_boxed(news or match_words.length(game.first_to), scene.names),
    )


def _last_result(scene: Scene) -> str:
    """For the first round, as a player who comes from a mail has not seen it."""
    game = scene.game
    is_news = scene.live and not game.finished and game.turn < game.players
    return match_words.last_result(game) if is_news else ""
