"""The first page, and starting a game."""

from functools import partial
from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import play
from games.models import Game
from games.models.seat import Bot
from games.play import history
from games.play.setup import DAY
from games.refusals import Refusal
from games.rules import MAX_PLAYERS, Face, Position, RuleSet, Trio
from games.table.cards import cards_for
from games.table.forms import NewGameForm
from games.table.practice import Practice
from games.web import limits, links
from games.web.errors import refused
from games.web.http import HtmxRequest
from games.web.identity import visitor

CLOCKS = (15, 30, 60, DAY, 3 * DAY, 7 * DAY)
FIRST_MOVE = Position(RuleSet.BASIC, Trio.parse("<L M> S"), (Trio.parse("<L S M>"),), to_move=1)
# Longer than any valid name, and short enough for a URL.
MAX_CARRIED = 100
CARRIED = ("name", "players", "first_to")


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    """A newcomer gets a move to try, and `?move=` shows how it turns out."""
    practice = Practice(FIRST_MOVE, Face.HOP, names=[_("You")], address=request.path)
    practice.attempt(request.GET.get("move"))
    if request.htmx:
        return render(request, "table/start/_first_move.html", {"practice": practice})
    player = visitor(request).player
    current = history.current(player, limit=history.PAGE_SIZE + 1)
    context = {
        "practice": practice,
        "current": cards_for(player, current[: history.PAGE_SIZE]),
        "more_current": len(current) > history.PAGE_SIZE,
        "finished": cards_for(player, history.finished(player, limit=3)),
    }
    return render(request, "table/start/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST if request.method == "POST" else request.GET)
    form.full_clean()
    if request.method != "POST":
        return _options(request, form)
    if form.cleaned_data["show"] is not None:
        return _to_options(form)
    browser = visitor(request)
    try:
        setup, name = form.setup(), form.name_of(browser.player)
        setup.check()
        limits.spend_new_game(request, browser.player)
        game = play.create(browser.named(name), name, setup, form.cleaned_data["nonce"])
    except Refusal as refusal:
        return refused(request, refusal, partial(_options, request, form, refusal))
    return redirect(game)


@require_safe
@never_cache  # At a party, the site's address changes with the Wi-Fi.
def qr_code(request: HttpRequest, game_id: str) -> HttpResponse:
    link = links.absolute(request, Game.objects.find(game_id).get_absolute_url())
    image = BytesIO()
    segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def _to_options(form: NewGameForm) -> HttpResponse:
    """Carry what was typed on to the options. A GET form would put its CSRF token in the URL."""
    query = {name: typed[:MAX_CARRIED] for name in CARRIED if (typed := form[name].value())}
    if form.cleaned_data["show"] == "hotseat":
        query["hotseat"] = "on"
    return redirect(reverse("new-game", query=query))


def _options(
    request: HttpRequest, form: NewGameForm, refusal: Refusal | None = None
) -> HttpResponse:
    """The form with every choice, filled in from a link or from a refused attempt."""
    chosen, blanks = form.cleaned_data, [""] * MAX_PLAYERS
    others = range(2, MAX_PLAYERS + 1)
    context = {
        "form": form,
        "refusal": refusal,
        "hotseat": chosen["hotseat"],
        "bots": list(zip(others, chosen["bots"] + blanks, strict=False)),
        "names": list(zip(others, chosen["names"] + blanks, strict=False)),
        "levels": Bot.choices,
        "clocks": CLOCKS,
    }
    return render(request, "table/start/new.html", context)
