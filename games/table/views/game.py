"""The table: looking at it, and acting at it."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_http_methods, require_safe

from games import play, signals
from games.models import Game, Player
from games.refusals import NoSuchGame, Refusal
from games.table import captions, resigning, slots, toolbar, trays
from games.table.forms import SeatForm
from games.table.parts import Blank, part
from games.table.scene import Scene
from games.web.errors import with_status
from games.web.forms import cleaned_or_refused
from games.web.fragments import reader_key
from games.web.http import HtmxRequest
from games.web.identity import visitor
from games.web.lanes import PLAY, runs_in

TOLD_COOKIE = "told"


def show(
    request: HttpRequest,
    scene: Scene,
    refusal: Refusal | None = None,
    tell_of_recovery: bool = False,
) -> HttpResponse:
    """The whole page or, for htmx, only the table."""
    headline = captions.headline(scene)
    table = _table(request, scene, trays.tray(request, scene, headline, tell_of_recovery))
    if cast(HtmxRequest, request).htmx:
        answer = part(
            "table/_answer.html",
            table=Blank(table),
            game_menu=Blank(toolbar.game_menu(scene)),
            refused=refusal is not None,
            refusal=Blank(refusal),
        )
        return HttpResponse(answer)
    context = {
        "scene": scene,
        "game": scene.game,
        "url": scene.url,
        "your_turn": scene.your_turn,
        "headline": headline,
        "title": captions.title(scene),
        "refusal": refusal,
        "more_head": slots.draw(slots.Place.HEAD, request, scene),
        "toolbar": toolbar.for_game(request, scene),
        "table": table,
        "reader": own_reader_key(request, scene.game),
    }
    return render(request, "table/page.html", context)


def own_reader_key(request: HttpRequest, game: Game) -> str:
    """Not for a browser with a pass, whose table counts other games than its player's would."""
    browser = visitor(request)
    player = browser.player_at(game.public_id)
    if game.finished or browser.used_pass or browser.has_claims:
        return ""
    return reader_key(game.public_id, player) if player and player.pk in game.people else ""


def _table(request: HttpRequest, scene: Scene, tray: SafeString) -> SafeString:
    pause = {"your_turn": scene.your_turn, "until": scene.game.paused_until}
    return part(
        "table/_table.html",
        players=scene.game.players,
        outcome=scene.outcome,
        attributes=Blank(scene.attributes(visitor(request).games_waiting)),
        notes=Blank(slots.draw(slots.Place.NOTE, request, scene)),
        vacation=Blank(render_to_string("table/_vacation.html", pause) if scene.paused else ""),
        board=Blank(scene.drawn_board),
        tray=Blank(tray),
        log=Blank(scene.log),
    )


def table_response(
    request: HttpRequest, game: Game, player: Player | None, refusal: Refusal | None = None
) -> HttpResponse:
    scene = Scene(game, player)
    tell = _time_to_tell_of_recovery(request, scene)
    # The end card already says why a game was called off.
    unsaid = None if refusal and str(refusal) == game.ending_text else refusal
    response = show(request, scene, refusal=unsaid, tell_of_recovery=tell)
    return with_status(response, refusal) if refusal else response


def acts_at_table(
    act: Callable[[HttpRequest, str, Player | None], Game],
) -> Callable[..., HttpResponse]:
    """Make a view that answers a POST with the table, whether or not the act is refused.

    A GET, such as a reload after a refusal, leads to the table.
    """

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(act)
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        if request.method != "POST":
            return redirect(Game.objects.find(game_id))
        player_at = visitor(request).player_at
        try:
            game = act(request, game_id, player_at(game_id))
        except NoSuchGame:
            raise
        except Refusal as refusal:
            return table_response(request, Game.objects.find(game_id), player_at(game_id), refusal)
        if cast(HtmxRequest, request).htmx:
            return table_response(request, game, player_at(game_id))
        return redirect(game)

    return view


@runs_in(PLAY)
@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game, player = Game.objects.find(game_id), visitor(request).player_at(game_id)
    game = play.attend(game, player)
    signals.games_seen.send(Game, games=[game], player=player)
    return table_response(request, game, player)


@acts_at_table
def _resign(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    return play.resign(game_id, player, read_seat(request.POST))


def read_seat(data: QueryDict) -> int | None:
    seat: int | None = cleaned_or_refused(SeatForm(data))["seat"]
    return seat


@require_http_methods(["GET", "HEAD", "POST"])
def resign(request: HttpRequest, game_id: str) -> HttpResponse:
    """A GET asks whether the player is sure."""
    if request.method == "POST":
        return _resign(request, game_id)
    game = Game.objects.find(game_id)
    seats = game.seats_in_play(visitor(request).player_at(game_id))
    if not seats:
        return redirect(game)
    context = {
        "game": game,
        "seats": seats,
        "warnings": resigning.warnings(game, seats),
        "ends_contest": resigning.ends_contest(game, seats[0].number),
    }
    return render(request, "table/resign.html", context)


def _time_to_tell_of_recovery(request: HttpRequest, scene: Scene) -> bool:
    """Once, when a guest's game or match is over: before that it would only be in the way."""
    over = scene.game.finished and not scene.between_games
    if TOLD_COOKIE in request.COOKIES or not (over and scene.you and scene.turn):
        return False
    browser = visitor(request)
    if scene.player is not browser.guest:
        return False
    browser.remember(TOLD_COOKIE, "1")
    return True
