"""Taking and leaving seats: joining a game, starting it early, leaving it and cancelling it."""

from datetime import timedelta
from typing import cast
from urllib.parse import quote

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import play
from games.models import Game, Player, Status
from games.play import presence
from games.table.forms import DetourForm, HereForm, JoinForm, StartForm
from games.table.invitation import NAME_COOKIE
from games.table.views.game import acts_at_table
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest
from games.web.identity import visitor
from games.web.views import switch_language


@acts_at_table
def join(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    sent = cleaned_or_refused(JoinForm(request.POST))
    game, name = Game.objects.find(game_id), sent["name"]
    if player and visitor(request).used_pass:
        name = next((seat.own_name for seat in game.seats_held_by(player.pk)), player.name)
        joined = play.join(game_id, player, name, sent["nonce"])
        is_new_here = player.pk not in game.people
        if token := is_new_here and visitor(request).passes.token_for_joined(joined, player):
            visitor(request).keep_pass(game_id, token)
        return joined
    if player is None or player.pk not in game.people:
        # So that a visitor who is turned away is neither made a guest nor renamed.
        if not visitor(request).repeats_form(name):
            play.check_room(game)
        player = visitor(request).named(name, same_if_repeated=True)
    return play.join(game_id, player, name, sent["nonce"])


@require_POST
def detour(request: HttpRequest, game_id: str) -> HttpResponse:
    """With no script: keep the typed name, and go to the lesson or change the language."""
    game, sent = Game.objects.find(game_id), cleaned_or_refused(DetourForm(request.POST))
    if sent["language"]:
        response = switch_language(request)
    else:
        response = redirect(f"{reverse('lesson')}?game={game_id}")
    name, lasts = quote(sent["name"]), timedelta(hours=1)
    response.set_cookie(NAME_COOKIE, name, lasts, path=game.url, httponly=True, samesite="Lax")
    return response


@acts_at_table
def start_early(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    return play.start_early(game_id, player, **cleaned_or_refused(StartForm(request.POST)))


@require_POST
def here(request: HttpRequest, game_id: str) -> HttpResponse:
    """A table's script says that its page has been hidden or closed, or is in view again."""
    is_here = cleaned_or_refused(HereForm(request.POST))["here"]
    if player := visitor(request).player_at(game_id):
        presence.note_stepping(game_id, player, out=not is_here)
    return HttpResponse(status=204)


@acts_at_table
def leave(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    game = play.leave(game_id, player)
    if not (game.finished or cast(HtmxRequest, request).htmx):
        messages.success(request, _("You have left this game. Your seat is free for someone else."))
    return game


@require_http_methods(["GET", "HEAD", "POST"])
def cancel(request: HttpRequest, game_id: str) -> HttpResponse:
    """A GET asks the creator whether they are sure, and says who is waiting."""
    if request.method == "POST":
        response, way_back = _cancel(request, game_id), get_next_redirect_url(request)
        return redirect(way_back) if way_back and response.has_header("Location") else response
    game, player = Game.objects.find(game_id), visitor(request).player_at(game_id)
    if game.status != Status.WAITING or player is None or player.pk != game.creator_id:
        return redirect(game)
    joined = [s for s in game.seats if s.taken and s.player_id not in (None, player.pk)]
    return render(request, "table/cancel.html", {"game": game, "joined": joined})


@acts_at_table
def _cancel(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    return play.cancel(game_id, player)
