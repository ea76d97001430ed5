"""The first page, and starting a game."""

from functools import partial
from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from games import play
from games.models import Game
from games.models.seat import Bot
from games.play import history
from games.play.setup import DAY
from games.refusals import BadField, Refusal
from games.rules import MAX_PLAYERS, Face, Position, RuleSet, Trio
from games.table.practice import Practice
from games.web import limits, links
from games.web.errors import refused
from games.web.http import is_htmx, ticked, whole_number
from games.web.identity import visitor

CLOCKS = (15, 30, 60, DAY, 3 * DAY, 7 * DAY)
FIRST_MOVE = Position(RuleSet.BASIC, Trio.parse("<L M> S"), (Trio.parse("<L S M>"),), to_move=1)
# Longer than any valid name, and short enough for a URL.
MAX_CARRIED = 100
CARRIED = ("name", "players", "first_to")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """A newcomer gets a move to try, and `?move=` shows how it turns out."""
    practice = Practice(FIRST_MOVE, Face.HOP, names=[_("You")], address=request.path)
    practice.attempt(request.GET.get("move"))
    if is_htmx(request):
        return render(request, "table/start/_first_move.html", {"practice": practice})
    player = visitor(request).player
    context = {
        "practice": practice,
        "current": history.current(player),
        "finished": history.finished(player, size=3) if player else None,
    }
    return render(request, "table/start/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _options(request, request.GET)
    if "show" in request.POST:
        return _to_options(request.POST)
    form = _filled_in(request)
    try:
        setup, name = _read_setup(form), form.get("name", "")
        setup.check()
        limits.spend_new_game(request, visitor(request).player)
        game = play.create(visitor(request).named(name), name, setup, form.get("nonce"))
    except Refusal as refusal:
        return refused(request, refusal, partial(_options, request, form, refusal))
    return redirect(game)


@require_safe
@cache_control(private=True, max_age=DAY)
def qr_code(request: HttpRequest, game_id: str) -> HttpResponse:
    link = links.absolute(request, Game.objects.find(game_id).get_absolute_url())
    image = BytesIO()
    segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def read_clock(form: QueryDict) -> int | None:
    clock = whole_number(form.get("clock"))
    if clock is None and form.get("clock"):
        raise BadField(_("A clock is a whole number of seconds."))
    return clock


def first_to_from(form: QueryDict) -> int:
    """`Setup.check` refuses the 0 that stands for anything but a whole number."""
    return whole_number(form.get("first_to") or "1") or 0


def _to_options(form: QueryDict) -> HttpResponse:
    """Carry what was typed on to the options. A GET form would put its CSRF token in the URL."""
    query = {field: form[field][:MAX_CARRIED] for field in CARRIED if form.get(field)}
    if form["show"] == "hotseat":
        query["hotseat"] = "on"
    return redirect(reverse("new-game", query=query))


def _filled_in(request: HttpRequest) -> QueryDict:
    """Turn what the site's own two forms mean into the documented fields.

    On the first page (`quick`), the computer takes every other seat and needs no name.
    The options (`by_seat`) send a `bots` for each seat, even for those that are hidden.
    """
    form = request.POST.copy()
    bots, players = form.getlist("bots"), whole_number(form.get("players")) or 0
    other_seats = min(max(players - 1, 0), MAX_PLAYERS - 1)
    if bots and ticked(form.get("quick")):
        form.setlist("bots", bots[:1] * other_seats)
        if not form.get("name", "").strip():
            player = visitor(request).player
            form["name"] = (player and player.name) or _("Guest")
    elif ticked(form.get("by_seat")):
        form.setlist("bots", bots[:other_seats])
    return form


def _read_setup(form: QueryDict) -> play.Setup:
    return play.Setup(
        players=whole_number(form.get("players")) or 0,
        rules=form.get("rules", ""),
        bots=[bot for bot in form.getlist("bots") if bot],
        hotseat=ticked(form.get("hotseat")),
        hotseat_names=form.getlist("names"),
        public=ticked(form.get("public")),
        rated=ticked(form.get("rated")),
        clock=read_clock(form),
        first_to=first_to_from(form),
    )


def _options(request: HttpRequest, form: QueryDict, refusal: Refusal | None = None) -> HttpResponse:
    """The form with every choice, filled in from a link or from a refused attempt."""
    blanks = [""] * MAX_PLAYERS
    others = range(2, MAX_PLAYERS + 1)
    context = {
        "form": form,
        "refusal": refusal,
        "hotseat": ticked(form.get("hotseat")),
        "bots": list(zip(others, form.getlist("bots") + blanks, strict=False)),
        "names": list(zip(others, form.getlist("names") + blanks, strict=False)),
        "levels": Bot.choices,
        "clocks": CLOCKS,
    }
    return render(request, "table/start/new.html", context)
