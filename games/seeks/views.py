"""The page on which a player waits, and the status that any page can ask for."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.models import Game, Player, Seat
from games.refusals import Refusal
from games.seeks import browser, queue
from games.seeks.queue import Place, State
from games.social.forms import PollForm
from games.table.forms import JoinForm
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.fragments import live_view, mark_live
from games.web.http import referring_page
from games.web.identity import visitor


@require_http_methods(["GET", "HEAD", "POST"])
def play_now(request: HttpRequest) -> HttpResponse:
    """A POST enters the queue. A GET only keeps a place that is already held."""
    if request.method != "POST":
        place = browser.stay(request)
        response = redirect(place.game) if place.game else _page(request, place)
        return browser.with_cookie(response, place)
    caller, sent = visitor(request), cleaned_or_refused(JoinForm(request.POST))
    try:
        name = sent["name"].strip() or (caller.player and caller.player.name) or _("Guest")
        place = queue.enter(caller.named(name, same_if_repeated=True), sent["nonce"])
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, Place(State.OUT), refusal))
    return browser.with_cookie(redirect(place.game or "play-now"), place)


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    place = queue.leave(player) if player else Place(State.OUT)
    way_back = referring_page(request) if request.POST.get("back") else ""
    return browser.with_cookie(redirect(place.game or way_back or "home"), place)


@live_view
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    """A live fragment. A page adds `?here=on` to keep its place, and `off` as it is hidden."""
    poll = cleaned_or_refused(PollForm(request.GET))
    player, here = visitor(request).player, poll["here"]
    if player and here == "off":
        queue.step_away(player)
        return HttpResponse(status=204)
    if here == "on":
        place = browser.stay(request)
    else:
        place = queue.place_of(player) if player else Place(State.OUT)
    if poll["version"] == place.state:
        response = HttpResponse(status=204)
    else:
        opponent = place.game and _opponent(place.game, player)
        response = render(request, "seeks/_status.html", {"place": place, "opponent": opponent})
    # A call that crosses a sign-up comes from a guest who is gone. Their account has the place.
    is_signing_up = visitor(request).locked_out == "account"
    if here == "on" and not (place.game or is_signing_up):
        browser.with_cookie(response, place)
    return mark_live(response, place.state)


def _page(request: HttpRequest, place: Place, refusal: Refusal | None = None) -> HttpResponse:
    player = visitor(request).player
    context = {
        "place": place,
        "refusal": refusal,
        "last_match": queue.last_match(player) if player and not place.is_waiting else None,
    }
    return render(request, "seeks/page.html", context)


def _opponent(game: Game, player: Player | None) -> Seat:
    return game.seat(2 if game.you(player) == 1 else 1)
