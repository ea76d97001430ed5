"""Finding a game at the desk, and its page there."""

import re
from datetime import timedelta
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from games.club.forms import SearchForm
from games.club.moderation import results
from games.club.moderation.forms import GAME_ACTS, GameForm, bind_chosen, progress
from games.models import Game, Status
from games.models.game import PUBLIC_ID
from games.play.contests import Contest
from games.play.history import with_seats
from games.refusals import NoSuchGame, Refusal
from games.web.errors import refused
from games.web.staff import acting_user, staff_only

STUCK_AFTER = timedelta(days=3)
MAX_LISTED = 20
_ID_IN_LINK = re.compile(rf"(?:^|/games/|/matches/)({PUBLIC_ID.pattern})\b")


@require_safe
@staff_only
def find(request: HttpRequest) -> HttpResponse:
    """By a pasted link. It also lists the games between people that nothing else would end."""
    search = SearchForm(request.GET)
    typed = search.sought
    if found := _ID_IN_LINK.search(typed):
        games = Game.objects.filter(public_id=found[1])
        if game := games.first() or Game.objects.filter(match__public_id=found[1]).first():
            return redirect("desk-game", game.public_id)
    stuck = Game.objects.filter(
        waiting_for__isnull=False,
        status=Status.PLAYING,
        clock=None,
        hotseat=False,
        waiting_since__lt=timezone.now() - STUCK_AFTER,
    ).exclude(seat__bot__gt="")
    refusal = NoSuchGame() if typed else search.refusal
    context = {
        "typed": typed,
        "refusal": refusal,
        "games": with_seats(stuck.order_by("-waiting_since")[:MAX_LISTED]),
    }
    status = refusal.status if refusal else 200
    return render(request, "club/moderation/games.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    contest = Contest(Game.objects.find(game_id))
    if request.method != "POST":
        return _page(request, contest)
    form = bind_chosen(GAME_ACTS, request.POST)
    try:
        messages.success(request, form.save(contest, acting_user(request)))
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, contest, form, refusal))
    return redirect("desk-game", game_id)


def _page(
    request: HttpRequest,
    contest: Contest,
    form: GameForm | None = None,
    refusal: Refusal | None = None,
) -> HttpResponse:
    game = contest.present_game
    context = {
        "contest": contest,
        "shown": game,
        "seen": progress(game),
        "may_act": results.may_act_on(acting_user(request), game),
        "changes": results.changes(contest),
        "voided": results.voided(contest).first(),
        "sent": form.data if form else {},
        "refusal": refusal,
    }
    return render(request, "club/moderation/game.html", context)
