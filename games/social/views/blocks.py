"""Muting and blocking, from a table or a profile, and the list of both."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.models import Game, Player
from games.refusals import BadField, Forbidden
from games.social import blocks, challenges, chat
from games.web.http import whole_number
from games.web.identity import visitor


@require_POST
def at_table(
    request: HttpRequest, game_id: str, act: Callable[[Player, Player], object]
) -> HttpResponse:
    """Mute or block a seat's player, or undo that. An invited player may block a challenger."""
    game, player = Game.objects.find(game_id), visitor(request).player_at(game_id)
    if player is None or player.pk not in game.people:
        raise Forbidden(_("Only the players of this game can do that."))
    number = whole_number(request.POST.get("seat"))
    other = next((seat.player for seat in game.seats if seat.number == number), None)
    if other is None:
        raise BadField(_("No person has that seat."))
    act(player, other)
    in_chat = game.chat_is_open and game.seats_of(player)
    return redirect("chat", game_id) if in_chat else redirect("blocks")


@require_http_methods(["GET", "HEAD", "POST"])
def your_blocks(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    if request.method == "POST":
        _change(request, player)
        return redirect("blocks")
    if player is None:
        return render(request, "social/blocks.html")
    blocked = [
        (b, b.blocked)
        for b in player.blocks.select_related("blocked__user", "blocked__rating").order_by("-pk")
    ]
    muted = [
        (m, m.muted)
        for m in player.mutes.select_related("muted__user", "muted__rating").order_by("-pk")
    ]
    latest = chat.latest_by(chat.sent_to(player), [other.pk for _row, other in blocked + muted])
    met = blocks.last_met(player, [other.pk for _row, other in blocked + muted if other.is_guest])
    context = {
        "blocks": [(row, met.get(who.pk, who), latest.get(who.pk)) for row, who in blocked],
        "mutes": [(row, met.get(who.pk, who), latest.get(who.pk)) for row, who in muted],
    }
    return render(request, "social/blocks.html", context)


def _change(request: HttpRequest, player: Player | None) -> None:
    form = request.POST
    if player is None:
        raise Forbidden(_("Play a game or log in first."))
    if "username" in form:
        other = challenges.account_named(form.get("username", ""))
        were_waiting = blocks.block(player, other)
        messages.success(request, _("You have blocked %(name)s.") % {"name": other})
        if were_waiting:
            messages.info(request, _("You are no longer waiting for the same game."))
    elif block_id := whole_number(form.get("unblock")):
        if block := player.blocks.filter(pk=block_id).first():
            blocks.unblock(player, block.blocked)
    elif mute_id := whole_number(form.get("unmute")):
        if mute := player.mutes.filter(pk=mute_id).first():
            blocks.unmute(player, mute.muted)
    else:
        raise BadField
