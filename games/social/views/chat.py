"""A game's chat: as a page of its own, and as lines for the table."""

from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Circle, Game, Player
from games.refusals import Refusal
from games.social import blocks, chat
from games.social.forms import LinesForm, MessageForm, MessageReportForm
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest, page_number
from games.web.identity import visitor


@require_http_methods(["GET", "HEAD", "POST"])
def chat_page(request: HtmxRequest, game_id: str) -> HttpResponse:
    game, player = _game_and_speaker(request, game_id)
    if request.method != "POST":
        return _page(request, game, player, MessageForm())
    form = MessageForm(request.POST)
    try:
        chat.say(game, player, **cleaned_or_refused(form))
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, game, player, form, refusal))
    return HttpResponse(status=204) if request.htmx else redirect("chat", game_id)


@require_safe
def lines(request: HttpRequest, game_id: str) -> HttpResponse:
    """Those of the latest messages that the table's page lacks.

    A header lists the ids of all the latest, so that the page can drop any that were removed.
    """
    game, player = _game_and_speaker(request, game_id)
    asked = cleaned_or_refused(LinesForm(request.GET))
    since = asked["since"] or 0
    heard = chat.heard_by(game, player).filter(_within_pass(request, game))
    latest = list(heard[: chat.MESSAGES_A_PAGE])
    new = chat.with_speakers((m for m in latest if m.pk > since), game)
    if latest and asked["read"]:
        chat.mark_read(game, player, latest[0])
    context = {
        "game": game,
        "you": player,
        "lines": new[::-1],
        # Later lines are news to the page whatever has been read.
        "read_up_to": chat.read_up_to(game, player) if new and not since else 0,
    }
    return HttpResponse(
        render_to_string("social/_lines.html", context) if new else "",
        headers={"Chat-Lines": " ".join(str(message.pk) for message in latest)},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game, player = _game_and_speaker(request, game_id)
    message = get_object_or_404(game.messages.select_related("seat__player"), number=number)
    theirs = game.messages.filter(seat=message.seat).exclude(pk=message.pk).order_by("-pk")
    form = MessageReportForm(request.POST if request.method == "POST" else None)
    context = {
        "form": form,
        "game": game,
        "reported": message,
        "sender": game.seat(message.seat.number),
        "their_others": theirs[: chat.MESSAGES_A_PAGE],
        "already_blocked": player.blocks.filter(blocked=message.seat.player_id or 0).exists(),
    }
    page = partial(render, request, "social/report.html")
    if not form.is_bound:
        return page(context)
    try:
        chat.report(message, player, cleaned_or_refused(form)["reason"])
    except Refusal as refusal:
        return refused(request, refusal, partial(page, context | {"refusal": refusal}))
    if form.cleaned_data["block"] and message.seat.player and not visitor(request).used_pass:
        blocks.block(player, message.seat.player)
    messages.success(request, _("Thank you. Your report has gone to the people who run this site."))
    return redirect("chat", game_id)


def _game_and_speaker(request: HttpRequest, game_id: str) -> tuple[Game, Player]:
    game = Game.objects.find(game_id)
    return game, chat.speaker(game, visitor(request).player_at(game_id))


def _within_pass(request: HttpRequest, game: Game) -> Q:
    first_game = visitor(request).passes.first_game_heard(game)
    return Q(game__gte=first_game) if first_game else Q()


def _page(
    request: HttpRequest,
    game: Game,
    player: Player,
    form: MessageForm,
    refusal: Refusal | None = None,
) -> HttpResponse:
    within_pass = _within_pass(request, game)
    heard = chat.heard_by(game, player).filter(within_pass).select_related("game")
    page = Paginator(heard, chat.MESSAGES_A_PAGE).get_page(page_number(request))
    if page:
        chat.mark_read(game, player, page[0])
    others = {s.player_id: s for s in game.seats if s.player_id not in (None, player.pk) and s.name}
    ignored = set(player.mutes.values_list("muted", flat=True))
    blocked = set(player.blocks.values_list("blocked", flat=True))
    latest = chat.latest_by(chat.conversation(game).filter(within_pass), others)
    context = {
        "game": game,
        "circle": Circle.objects.of_game(game),
        "you": player,
        "form": form,
        "refusal": refusal,
        "page": page,
        "said": chat.with_speakers(page, game)[::-1],
        "others": [(seat, latest.get(pk or 0)) for pk, seat in others.items()],
        "ignored": ignored,
        "blocked": blocked,
        "hidden": ignored | blocked,
    }
    return render(request, "social/chat.html", context)
