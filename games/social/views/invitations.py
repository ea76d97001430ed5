"""Games with reserved seats: rematches and challenges."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import play
from games.models import Game, Player
from games.play import presence
from games.play import rematch as rematches
from games.play.contests import Contest
from games.refusals import BadField, Forbidden, Refusal
from games.rules import MAX_PLAYERS
from games.social import challenges, invitations
from games.table.views.game import acts_at_table, table_response
from games.table.views.start import CLOCKS, first_to_from, read_clock
from games.web import limits, repeats
from games.web.errors import refused
from games.web.fragments import live_view, mark_live
from games.web.http import ticked, whole_number
from games.web.identity import visitor


@repeats.handles_repeats
@require_POST
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    browser = visitor(request)
    player = browser.player_at(game_id)
    try:
        if player != browser.player:
            raise Forbidden(
                _("Your link opens only this game. For a rematch, use the browser you began in.")
            )
        offered = rematches.last_offered(Contest(Game.objects.find(game_id)).present_game)
        if offered and player and _is_repeat(request, offered, player):
            # After Back the form has a new nonce, which must be listed as unused.
            return redirect(play.join(offered.public_id, player, "", request.POST.get("nonce")))
        if offered is None or rematches.fell_through(offered):
            limits.spend_new_game(request, player)
        following = rematches.rematch(game_id, player, request.POST.get("nonce"))
    except Refusal as refusal:
        return table_response(request, Game.objects.find(game_id), player, refusal)
    return redirect(following)


def _is_repeat(request: HttpRequest, offered: Game, player: Player | None) -> bool:
    """Whether the player has sat down at the rematch since this form was drawn."""
    if not (repeats.is_marked(request) and offered.seats_of(player)):
        return False
    is_new_to_the_form = request.POST.get("last_offer", offered.public_id) != offered.public_id
    return is_new_to_the_form or not rematches.fell_through(offered)


@acts_at_table
def decline_rematch(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    return rematches.decline(game_id, player)


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _challenge_form(request, request.GET)
    browser, form = visitor(request), request.POST
    try:
        setup = _read_challenge(browser.player, form)
        setup.check()
        limits.spend_new_game(request, browser.player)
        name = form.get("name", "")
        player = browser.named(name, same_if_repeated=True)
        game = challenges.challenge(player, name, setup, form.get("nonce"))
    except Refusal as refusal:
        return refused(request, refusal, partial(_challenge_form, request, form, refusal))
    if not game.seats_of(player):
        text = _("%(name)s has already challenged you, with other settings. Answer that first.")
        messages.info(request, text % {"name": game.seat(1)})
    elif game.seats_of(player)[0].name != player.name:
        messages.info(request, _("You have not played them before, so you are shown as “Guest”."))
    return redirect(game)


@live_view
@require_safe
def fresh_invitations(request: HttpRequest) -> HttpResponse:
    """A live fragment, which every page of a player follows.

    A page adds `?here=on` while it is in view, and `off` as it is hidden or closed.
    """
    player, here = visitor(request).player, request.GET.get("here")
    if player and here == "off":
        presence.step_away(player)
        return HttpResponse(status=204)
    if here == "on":
        play.attend_everywhere(player)
    games = invitations.fresh_for(player) if player else []
    fast_games = invitations.fast_games_of(player) if player else []
    begun = invitations.just_begun(fast_games, player) if player else None
    is_waiting = any(game.needs_presence for game in fast_games)
    marks = [game.public_id[:8] for game in games]
    marks += [f"begun-{begun.public_id[:8]}"] if begun else []
    marks += ["waiting"] if is_waiting else []
    version = ".".join(marks) or "none"
    if request.GET.get("version") == version:
        return mark_live(HttpResponse(status=204), version)
    context = {"challenges": games, "begun": begun, "is_waiting": is_waiting}
    return mark_live(render(request, "social/_banner_news.html", context), version)


def _read_challenge(player: Player | None, form: QueryDict) -> play.Setup:
    seats, usernames = form.getlist("opponents"), form.get("username", "").replace(",", " ").split()
    if not 0 < len(seats) + len(usernames) < MAX_PLAYERS:
        raise BadField(_("Choose one, two or three players to challenge."))
    chosen = [challenges.past_opponent(player, whole_number(seat)) for seat in seats]
    invited = list(dict.fromkeys([*chosen, *map(challenges.account_named, usernames)]))
    return play.Setup(
        players=len(invited) + 1,
        invited=invited,
        rules=form.get("rules", ""),
        rated=ticked(form.get("rated")),
        clock=read_clock(form),
        first_to=first_to_from(form),
    )


def _challenge_form(
    request: HttpRequest, form: QueryDict, refusal: Refusal | None = None
) -> HttpResponse:
    context = {
        "form": form,
        "refusal": refusal,
        "opponents": challenges.told_apart(challenges.past_opponents(visitor(request).player)),
        "chosen": [whole_number(seat) for seat in form.getlist("opponents")],
        "clocks": CLOCKS,
    }
    return render(request, "social/challenge.html", context)
