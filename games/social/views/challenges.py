"""Challenges and rematches, and the banner that announces them."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import play
from games.models import Circle, Game, Player
from games.play import presence
from games.play import rematch as rematches
from games.play.contests import Contest
from games.refusals import Refusal
from games.social import banner, challenges
from games.social.forms import ChallengeForm, PollForm, RematchForm
from games.table.views.game import acts_at_table, table_response
from games.table.views.start import CLOCKS
from games.web import limits, repeats
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.fragments import EMPTY, live_view, mark_live, peeked_by
from games.web.http import whole_number
from games.web.identity import visitor


@repeats.handles_repeats
@require_POST
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    player = visitor(request).player_at(game_id)
    sent = cleaned_or_refused(RematchForm(request.POST))
    try:
        offered = rematches.last_offered(Contest(Game.objects.find(game_id)).present_game)
        if offered and player and _is_repeat(request, offered, player, sent["last_offer"]):
            # After Back the form has a new nonce, which must be listed as unused.
            return redirect(play.join(offered.public_id, player, "", sent["nonce"]))
        if offered is None or rematches.fell_through(offered):
            limits.spend_new_game(request, player)
        following = rematches.rematch(game_id, player, sent["nonce"])
    except Refusal as refusal:
        return table_response(request, Game.objects.find(game_id), player, refusal)
    return redirect(following)


def _is_repeat(request: HttpRequest, offered: Game, player: Player, last_offer: str | None) -> bool:
    """Whether the player has sat down at the rematch since this form was drawn."""
    if not (repeats.is_marked(request) and offered.seats_of(player)):
        return False
    is_new_to_the_form = last_offer not in (None, offered.public_id)
    return is_new_to_the_form or not rematches.fell_through(offered)


@acts_at_table
def decline_rematch(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    return rematches.decline(game_id, player)


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _challenge_page(request, ChallengeForm(request.GET))
    browser, form = visitor(request), ChallengeForm(request.POST)
    try:
        setup = form.setup(browser.player)
        setup.check()
        limits.spend_new_game(request, browser.player)
        name = form.cleaned_data["name"]
        player = browser.named(name, same_if_repeated=True)
        game = challenges.challenge(player, name, setup, form.cleaned_data["nonce"])
    except Refusal as refusal:
        return refused(request, refusal, partial(_challenge_page, request, form, refusal))
    if not game.seats_of(player):
        text = _("%(name)s has already challenged you, with other settings. Answer that first.")
        messages.info(request, text % {"name": game.seat(1)})
    elif game.seats_of(player)[0].name != player.name:
        messages.info(request, _("You have not played them before, so you are shown as “Guest”."))
    return redirect(game)


@live_view
@peeked_by(banner.version_if_empty)
@require_safe
def banner_news(request: HttpRequest) -> HttpResponse:
    """A live fragment, which every page of a player follows."""
    player, poll = visitor(request).player, cleaned_or_refused(PollForm(request.GET))
    if player and poll["here"] == "off":
        presence.step_away(player)
        return HttpResponse(status=204)
    if poll["here"] == "on":
        play.attend_everywhere(player)
    games, is_waiting, begun = banner.news_for(player) if player else ([], False, None)
    marks = [game.public_id[:8] for game in games]
    marks += [f"begun-{begun.public_id[:8]}"] if begun else []
    marks += ["waiting"] if is_waiting else []
    version = ".".join(marks) or EMPTY
    if poll["version"] == version:
        return mark_live(HttpResponse(status=204), version)
    # The query is lazy, so a rematch does not pay for it.
    circles = Circle.objects.filter(lineup__in=[game.lineup for game in games])
    context = {
        "challenges": games,
        "circles": circles.values_list("lineup", flat=True),
        "begun": begun,
        "is_waiting": is_waiting,
    }
    return mark_live(render(request, "social/_banner_news.html", context), version)


def _challenge_page(
    request: HttpRequest, form: ChallengeForm, refusal: Refusal | None = None
) -> HttpResponse:
    seats = (whole_number(text) for text in form["opponents"].value() or ())
    asked_for = [pk for pk in seats if pk and 0 < pk < 2**63]
    opponents = challenges.told_apart(challenges.your_people(visitor(request).player, asked_for))
    context = {"form": form, "refusal": refusal, "opponents": opponents, "clocks": CLOCKS}
    return render(request, "social/challenge.html", context)
