"""The first page, and starting a game."""

from functools import partial
from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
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
from games.table.cards import cards_for, let_in_cards, lists_version
from games.table.forms import FRIENDS, NewGameForm
from games.table.practice import Practice
from games.web import limits, links
from games.web.errors import refused
from games.web.http import HtmxRequest
from games.web.identity import visitor

CLOCKS = (15, 30, 60, DAY, 3 * DAY, 7 * DAY)
FIRST_MOVE = Position(RuleSet.BASIC, Trio.parse("<L M> S"), (Trio.parse("<L S M>"),), to_move=1)
# How many games each list on the first page has room for.
YOURS_SHOWN, OTHERS_SHOWN, FINISHED_SHOWN = 6, 3, 3


@require_safe
def home(request: HtmxRequest) -> HttpResponse:
    """A player's games and people. A newcomer gets a move to try, which `?move=` plays."""
    practice = Practice(FIRST_MOVE, Face.HOP, names=[_("You")], address=request.path)
    practice.attempt(request.GET.get("move"))
    if request.htmx:
        return render(request, "table/start/_first_move.html", {"practice": practice})
    browser = visitor(request)
    player, version = browser.player, lists_version(browser)
    current, finished = history.current(player), history.finished(player, limit=FINISHED_SHOWN)
    declined = history.just_declined(player)
    if not (current or finished or declined or browser.passes.places):
        context: dict[str, object] = {"practice": practice, "version": version}
        return render(request, "table/start/first_visit.html", context)
    cards = cards_for(player, current + finished)
    in_play = cards[: len(current)] + let_in_cards(browser.passes)
    yours = [card for card in in_play if card.is_yours]
    others = [card for card in in_play if not card.is_yours]
    context = {
        "version": version,
        "declined": declined,
        "yours": yours[:YOURS_SHOWN],
        "yours_count": max(len(yours), browser.games_waiting),
        "others": others[:OTHERS_SHOWN],
        "has_more": len(yours) > YOURS_SHOWN or len(others) > OTHERS_SHOWN,
        "finished": cards[len(current) :],
    }
    return render(request, "table/start/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST if request.method == "POST" else request.GET)
    form.full_clean()
    if request.method != "POST":
        return _form_page(request, form)
    browser = visitor(request)
    try:
        setup, name = form.setup(), form.name_of(browser.player)
        setup.check()
        limits.spend_new_game(request, browser.player)
        game = play.create(browser.named(name), name, setup, form.cleaned_data["nonce"])
    except Refusal as refusal:
        return refused(request, refusal, partial(_form_page, request, form, refusal))
    return redirect(game)


@require_safe
@never_cache  # At a party, the site's address changes with the Wi-Fi.
def qr_code(request: HttpRequest, game_id: str) -> HttpResponse:
    link = links.absolute(request, Game.objects.find(game_id).get_absolute_url())
    image = BytesIO()
    segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def _form_page(
    request: HttpRequest, form: NewGameForm, refusal: Refusal | None = None
) -> HttpResponse:
    """The form with every choice, filled in from a link or from a refused attempt."""
    chosen, blanks = form.cleaned_data, [""] * MAX_PLAYERS
    bots = chosen["bots"] if form.shown_against == FRIENDS else []
    others = range(2, MAX_PLAYERS + 1)
    context = {
        "form": form,
        "refusal": refusal,
        "bots": list(zip(others, bots + blanks, strict=False)),
        "names": list(zip(others, chosen["names"] + blanks, strict=False)),
        "levels": list(Bot),
        "clocks": CLOCKS,
    }
    return render(request, "table/start/new.html", context)
