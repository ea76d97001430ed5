"""Asking to be let in, and the request's one page, which the asker also sends to a friend."""

from functools import partial

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.claims import answering, asking, news
from games.claims.forms import AnswerForm
from games.models import Circle, Game
from games.refusals import Forbidden, Refusal
from games.table.forms import SeatForm
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.fragments import live_view, mark_live
from games.web.identity import visitor
from games.web.models.claims import Claim, State

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@get_or_post
def ask_at_table(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.find(game_id)
    return _ask(request, game, game.url)


@get_or_post
def ask_in_circle(request: HttpRequest, circle_id: str) -> HttpResponse:
    """A route of its own, because an outsider must not learn the address of any game."""
    circle = Circle.objects.find(circle_id)
    if (game := asking.table_of(circle)) is None:
        raise asking.NobodyCanAnswer
    return _ask(request, game, circle.get_absolute_url())


def _ask(request: HttpRequest, game: Game, way_back: str) -> HttpResponse:
    """A GET, or a refusal, shows every way back in."""
    browser = visitor(request)
    is_seated = browser.player is not None and browser.player.pk in game.people
    context = {
        "seats": [] if is_seated else asking.seats_to_offer(game),
        "asked": asking.open_claims(browser, game),
        "next": way_back,
    }
    page = partial(render, request, "claims/ways_in.html")
    if request.method != "POST":
        return page(context)
    try:
        seat = cleaned_or_refused(SeatForm(request.POST))["seat"]
        return redirect(asking.ask(browser, game, seat, way_back))
    except Refusal as refusal:
        if isinstance(refusal, asking.NobodyCanAnswer):
            context["seats"] = []
        return refused(request, refusal, partial(page, context | {"refusal": refusal}))


@require_safe
@never_cache
def claim_page(request: HttpRequest, claim_id: str) -> HttpResponse:
    claim, browser = Claim.objects.find(claim_id), visitor(request)
    player, context = browser.player, {"claim": claim, "next": claim.url}
    if player and player.pk in claim.game.people:
        rights = {
            "is_yours": player.pk == claim.guest_id,
            "may_answer": answering.may_answer(claim, player),
            "may_end": answering.may_end(claim, player),
        }
        return render(request, "claims/answer.html", context | rights)
    if not browser.passes.made(claim):
        return render(request, "claims/elsewhere.html", context)
    if claim not in browser.passes.places:
        return render(request, "claims/asked.html", context)
    if "leave" in request.GET:
        return render(request, "claims/leave.html", context)
    names = {"friend": claim.answerer_name, "name": claim.name}
    messages.success(request, _("%(friend)s let you in. Welcome back, %(name)s.") % names)
    return redirect(claim.way_back)


@live_view
@require_safe
def state(request: HttpRequest, claim_id: str) -> HttpResponse:
    """Only its version matters: the asker's page reloads when that changes."""
    now = Claim.objects.find(claim_id).state
    is_known = request.GET.get("version") == now
    return mark_live(HttpResponse(status=204) if is_known else HttpResponse(now), now)


@get_or_post
def answer(request: HttpRequest, game_id: str) -> HttpResponse:
    """A GET, such as a reload after a refusal, leads to the table, which shows any request."""
    game = Game.objects.find(game_id)
    if request.method != "POST":
        return redirect(game)
    sent = cleaned_or_refused(AnswerForm(request.POST))
    claim = answering.answer(game, visitor(request).player, sent["code"], sent["allow"])
    if claim.state == State.REFUSED:
        messages.success(request, _("You said no. Nothing has changed."))
    return redirect(claim.way_back)


@require_POST
def end(request: HttpRequest, claim_id: str) -> HttpResponse:
    claim, browser = Claim.objects.find(claim_id), visitor(request)
    if not (answering.may_end(claim, browser.player) or browser.passes.made(claim)):
        raise Forbidden(_("Only that player, or the friend who said yes, can end this."))
    answering.end(claim)
    if browser.player:
        news.mark_seen(claim, browser.player)
    return redirect(claim)


@require_POST
def seen(request: HttpRequest, claim_id: str) -> HttpResponse:
    """A pass does not count here, so a browser that was let in cannot hide that from the guest."""
    claim, player = Claim.objects.find(claim_id), visitor(request).player
    if player is None or player.pk not in claim.game.people:
        raise Forbidden(_("Only the players of this game can do that."))
    news.mark_seen(claim, player)
    return redirect(get_next_redirect_url(request) or claim.way_back)
