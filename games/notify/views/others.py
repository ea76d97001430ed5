"""Letting the other players know: by a message to pass on, or by a reminder."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Game
from games.notify import reminders, slots, telling
from games.table.scene import Scene
from games.web.http import HtmxRequest, referring_page
from games.web.identity import visitor


def _scene(request: HttpRequest, game_id: str) -> Scene:
    return Scene(Game.objects.find(game_id), visitor(request).player_at(game_id))


@require_safe
def meanwhile(request: HttpRequest, game_id: str) -> HttpResponse:
    """The tray's buttons, with those that need a query. 204 if the reader has stopped waiting."""
    markup = slots.meanwhile(request, _scene(request, game_id), may_query=True)
    return HttpResponse(markup, status=200 if markup else 204)


@require_safe
def tell(request: HttpRequest, game_id: str) -> HttpResponse:
    """For a browser that can neither share nor copy the message."""
    scene = _scene(request, game_id)
    message = telling.message(request, scene)
    if message is None:
        return redirect(scene.game)
    context = {"game": scene.game, "message": message, "whole": f"{message.text} {message.url}"}
    return render(request, "notify/tell.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def remind(request: HtmxRequest, game_id: str) -> HttpResponse:
    """A GET, such as a reload after a refusal, leads to the table, which has the button."""
    if request.method != "POST":
        return redirect(Game.objects.find(game_id))
    seat = reminders.remind(game_id, visitor(request).player_at(game_id))
    if request.htmx:
        return render(request, "notify/_remind.html", {"reminded": True})
    messages.success(request, _("A reminder is on its way to %(name)s.") % {"name": seat})
    return redirect(referring_page(request) or seat.game.url)
