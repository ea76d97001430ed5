"""The table: looking at it, and acting at it."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import play
from games.models import Game, Player
from games.refusals import BadField, NoSuchGame, Refusal
from games.table import captions
from games.table.scene import Scene
from games.web.errors import with_status
from games.web.http import is_htmx, whole_number
from games.web.identity import visitor

TOLD_COOKIE = "told"


def show(request: HttpRequest, scene: Scene, **more: object) -> HttpResponse:
    """The whole page or, for htmx, only the table."""
    context = {
        "scene": scene,
        "game": scene.game,
        "url": scene.url,
        "your_turn": scene.your_turn,
        "headline": captions.headline(scene),
        "detail": captions.detail(scene),
        "attributes": scene.attributes(visitor(request).games_waiting),
    }
    if is_htmx(request):
        return render(request, "table/_answer.html", context | more)
    return render(request, "table/page.html", context | more | {"title": captions.title(scene)})


def table_response(
    request: HttpRequest, game: Game, player: Player | None, refusal: Refusal | None = None
) -> HttpResponse:
    scene = Scene(game, player)
    tell = _time_to_tell_of_recovery(request, scene)
    response = show(request, scene, refusal=refusal, tell_of_recovery=tell)
    return with_status(response, refusal) if refusal else response


def acts_at_table(
    act: Callable[[HttpRequest, str, Player | None], Game],
) -> Callable[..., HttpResponse]:
    """Make a view that answers with the table, whether or not the act is refused."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        player_at = visitor(request).player_at
        try:
            game = act(request, game_id, player_at(game_id))
        except NoSuchGame:
            raise
        except Refusal as refusal:
            return table_response(request, Game.objects.find(game_id), player_at(game_id), refusal)
        if is_htmx(request):
            return table_response(request, game, player_at(game_id))
        return redirect(game)

    return view


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    return table_response(request, Game.objects.find(game_id), visitor(request).player_at(game_id))


@require_safe
def refresh(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table if it is newer than `?version=`, else 204."""
    game = Game.objects.find(game_id)
    if whole_number(request.GET.get("version")) == game.version:
        return HttpResponse(status=204)
    return table_response(request, game, visitor(request).player_at(game_id))


@acts_at_table
def join(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    game, name = Game.objects.find(game_id), request.POST.get("name", "")
    if player is None or player.pk not in game.people:
        # So that a visitor who is turned away is neither made a guest nor renamed.
        if not visitor(request).repeats_form(name):
            play.check_room(game)
        player = visitor(request).named(name, same_if_repeated=True)
    return play.join(game_id, player, name, request.POST.get("nonce"))


@acts_at_table
def move(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    turn = whole_number(request.POST.get("turn"))
    return play.move(game_id, player, request.POST.get("move", ""), turn)


@acts_at_table
def cancel(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    return play.cancel(game_id, player)


@acts_at_table
def _resign(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    seat = whole_number(request.POST.get("seat"))
    if seat is None and request.POST.get("seat"):
        raise BadField(_("A seat is a number from 1 to 4."))
    return play.resign(game_id, player, seat)


@require_http_methods(["GET", "HEAD", "POST"])
def resign(request: HttpRequest, game_id: str) -> HttpResponse:
    """A GET asks whether the player is sure."""
    if request.method == "POST":
        return _resign(request, game_id)
    game = Game.objects.find(game_id)
    seats = game.seats_in_play(visitor(request).player_at(game_id))
    if not seats:
        return redirect(game)
    return render(request, "table/resign.html", {"game": game, "seats": seats})


def _time_to_tell_of_recovery(request: HttpRequest, scene: Scene) -> bool:
    """Once, when a guest has moved and has nothing to do."""
    if TOLD_COOKIE in request.COOKIES or scene.your_turn or not (scene.you and scene.seen):
        return False
    if scene.hurried and not scene.game.finished:
        return False
    browser = visitor(request)
    if scene.player is not browser.guest:
        return False
    browser.remember(TOLD_COOKIE, "1")
    return True
