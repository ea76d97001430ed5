"""An entrant's buttons, and the way to their table."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games.play.contests import Contest
from games.refusals import Refusal
from games.table.forms import JoinForm
from games.tournaments import arrivals, entering
from games.tournaments.forms import RoundForm
from games.tournaments.models import Tournament
from games.tournaments.views.page import whole_page
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.identity import visitor


@require_POST
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    form = JoinForm(request.POST)

    def act() -> None:
        tournament, browser = Tournament.objects.find(tournament_id), visitor(request)
        entrant = entering.entrant_of(tournament, browser.player)
        # Before a guest is made, so that a refusal leaves none behind.
        entering.check_may_join(tournament, entrant, has_account=request.user.is_authenticated)
        player = browser.player if entrant and entrant.in_standings else None
        name = cleaned_or_refused(form)["name"]
        entering.join(tournament_id, player or browser.named(name, same_if_repeated=True))

    return on_the_page(request, tournament_id, act, form)


@require_POST
def withdraw(request: HttpRequest, tournament_id: str) -> HttpResponse:
    act = partial(entering.withdraw, tournament_id, visitor(request).player)
    return on_the_page(request, tournament_id, act)


@require_POST
def sit_out(request: HttpRequest, tournament_id: str) -> HttpResponse:
    round = cleaned_or_refused(RoundForm(request.POST))["round"]
    act = partial(entering.sit_out, tournament_id, visitor(request).player, round)
    return on_the_page(request, tournament_id, act)


@require_safe
def to_table(request: HttpRequest, tournament_id: str, round: int) -> HttpResponse:
    """To the reader's game in this round. Anyone who has none goes back to the tournament."""
    tournament = Tournament.objects.find(tournament_id)
    entrant = entering.entrant_of(tournament, visitor(request).player)
    if entrant is None or round > tournament.round:
        return redirect(tournament)
    own = tournament.pairings.of(entrant).filter(round=round)
    pairing = own.select_related("game__match").first()
    if pairing is None or pairing.game is None:
        return redirect(tournament)
    arrivals.note(pairing, pairing.seat_of(entrant))
    return redirect(Contest(pairing.game).present_game)


def on_the_page(
    request: HttpRequest,
    tournament_id: str,
    act: Callable[[], object],
    form: JoinForm | None = None,
    then: str = "",
) -> HttpResponse:
    """Act, and lead to `then` or the tournament. A refusal is shown over it as it now stands."""
    tournament = Tournament.objects.find(tournament_id)
    try:
        act()
    except Refusal as refusal:
        return refused(request, refusal, partial(whole_page, request, tournament_id, refusal, form))
    return redirect(then or tournament)
