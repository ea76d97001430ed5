"""Ignoring and blocking, from a table or a profile, and the list of both."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.models import Game, Player
from games.refusals import BadField, Forbidden
from games.social import blocks, challenges, chat
from games.social.forms import BlocksForm
from games.table.forms import SeatForm
from games.web import site
from games.web.forms import cleaned_or_refused
from games.web.identity import visitor


@require_POST
def at_table(
    request: HttpRequest, game_id: str, act: Callable[[Player, Player], object]
) -> HttpResponse:
    """Ignore or block a seat's player, or undo that. A challenged player may block a challenger."""
    game, player = Game.objects.find(game_id), visitor(request).player_at(game_id)
    if player is None or player.pk not in game.people:
        raise Forbidden(_("Only the players of this game can do that."))
    if visitor(request).used_pass:  # A block or a mute would reach beyond the pass.
        raise Forbidden(_("You can mute or block someone only in the browser where you began."))
    number = cleaned_or_refused(SeatForm(request.POST))["seat"]
    other = next((seat.player for seat in game.seats if seat.number == number), None)
    if other is None:
        raise BadField(_("No person has that seat."))
    act(player, other)
    is_closed = game.chat_closed or site.current().chat_off
    in_chat = game.chat_is_open and game.seats_of(player) and not is_closed
    return redirect("chat", game_id) if in_chat else redirect("blocks")


@require_http_methods(["GET", "HEAD", "POST"])
def your_blocks(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    if request.method == "POST":
        _change(request, player)
        return redirect("blocks")
    if player is None:
        return render(request, "social/blocks.html")
    block_rows = player.blocks.select_related("blocked__user", "blocked__rating").order_by("-pk")
    ignore_rows = player.mutes.select_related("muted__user", "muted__rating").order_by("-pk")
    blocked = [(row, row.blocked) for row in block_rows]
    ignored = [(row, row.muted) for row in ignore_rows]
    others = [other for _row, other in blocked + ignored]
    latest = chat.latest_by(chat.sent_to(player), [other.pk for other in others])
    met = blocks.last_met(player, [other.pk for other in others if other.is_guest])
    context = {
        "blocked": [(row, met.get(who.pk, who), latest.get(who.pk)) for row, who in blocked],
        "ignored": [(row, met.get(who.pk, who), latest.get(who.pk)) for row, who in ignored],
    }
    return render(request, "social/blocks.html", context)


def _change(request: HttpRequest, player: Player | None) -> None:
    if player is None:
        raise Forbidden(_("Play a game or log in first."))
    sent = cleaned_or_refused(BlocksForm(request.POST))
    if sent["username"] is not None:
        other = challenges.account_named(sent["username"])
        were_waiting = blocks.block(player, other)
        messages.success(request, _("You have blocked %(name)s.") % {"name": other})
        if were_waiting:
            messages.info(request, _("You are no longer waiting for the same game."))
    elif sent["unblock"]:
        if block := player.blocks.filter(pk=sent["unblock"]).first():
            blocks.unblock(player, block.blocked)
    elif sent["unmute"]:
        if row := player.mutes.filter(pk=sent["unmute"]).first():
            blocks.unignore(player, row.muted)
    else:
        raise BadField
