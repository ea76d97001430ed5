"""The organiser's pages. They are not live, so that nothing moves under a finger."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.models import Player
from games.refusals import BadField, Refusal
from games.social.challenges import account_named
from games.tournaments import organising
from games.tournaments.board import Board
from games.tournaments.forms import PlanForm
from games.tournaments.models import Entrant, Presence, Tournament
from games.tournaments.refusals import NotOrganiser
from games.tournaments.views.entry import on_the_page
from games.tournaments.views.page import state_of, whole_page
from games.web.errors import refused
from games.web.http import whole_number
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in

Page = Callable[[Refusal | None], HttpResponse]
WINNING_SEATS = {"1": 1, "2": 2, "neither": None}

asks_first = require_http_methods(["GET", "HEAD", "POST"])


@runs_in(STUDY, "GET")
@require_safe
def desk(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _serve(request, tournament_id, partial(_desk, request, tournament_id))


@asks_first
def edit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    given = request.POST if request.method == "POST" else None
    form = PlanForm(given, Tournament.objects.find(tournament_id))

    def page(refusal: Refusal | None) -> HttpResponse:
        tournament = Tournament.objects.find(tournament_id)
        context = {"tournament": tournament, "form": form, "refusal": refusal}
        return render(request, "tournaments/organiser/edit.html", context)

    def act(player: Player) -> None:
        # First, or a start that has just passed would be refused as a mistake in the form.
        organising.check_plan_may_change(Tournament.objects.find(tournament_id))
        organising.change_plan(tournament_id, player, form.plan())

    return _serve(request, tournament_id, page, act, then="")


@require_POST
def start(request: HttpRequest, tournament_id: str) -> HttpResponse:
    act = partial(organising.start, tournament_id, visitor(request).player)
    return on_the_page(request, tournament_id, act)


@require_POST
def pause(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _at_desk(request, tournament_id, partial(organising.pause, tournament_id))


@require_POST
def resume(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _at_desk(request, tournament_id, partial(organising.resume, tournament_id))


@require_POST
def next_round(request: HttpRequest, tournament_id: str) -> HttpResponse:
    seen, player = whole_number(request.POST.get("round")), visitor(request).player
    act = partial(organising.end_break, tournament_id, player, seen)
    return on_the_page(request, tournament_id, act)


@asks_first
def add_round(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def page(refusal: Refusal | None) -> HttpResponse:
        tournament = Tournament.objects.find(tournament_id)
        obstacle = organising.why_no_extra_round(tournament)
        context = {"tournament": tournament, "obstacle": obstacle, "refusal": refusal}
        return render(request, "tournaments/organiser/add_round.html", context)

    def act(player: Player) -> None:
        organising.add_round(tournament_id, player, whole_number(request.POST.get("rounds")))
        messages.success(request, _("A round was added."))

    return _serve(request, tournament_id, page, act)


@require_POST
def readmit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def act(player: Player) -> None:
        organising.readmit(tournament_id, player, _entrant(request, tournament_id).number)

    return _at_desk(request, tournament_id, act, _("That entrant can now come back."))


@require_POST
def share(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def act(player: Player) -> None:
        username = request.POST.get("username", "").strip()
        other = account_named(username) if username else _entrant(request, tournament_id).player
        organising.share(tournament_id, player, other)

    return _at_desk(request, tournament_id, act, _("The job is shared."))


@require_POST
def unshare(request: HttpRequest, tournament_id: str) -> HttpResponse:
    leaving = whole_number(request.POST.get("organiser")) or 0
    act = partial(organising.unshare, tournament_id, organiser_id=leaving)
    return _at_desk(request, tournament_id, act)


@require_POST
def remove(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def act(player: Player) -> None:
        number = _entrant(request, tournament_id).number
        organising.remove(tournament_id, player, number, request.POST.get("reason", ""))

    return _at_desk(request, tournament_id, act, _("That entrant was taken out."))


@asks_first
def end(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def page(refusal: Refusal | None) -> HttpResponse:
        board = Board(state_of(tournament_id))
        context = {"tournament": board.tournament, "board": board, "refusal": refusal}
        return render(request, "tournaments/organiser/end.html", context)

    def act(player: Player) -> None:
        form = request.POST
        organising.end_early(tournament_id, player, form.get("reason", ""), form.get("status"))

    return _serve(request, tournament_id, page, act, then="")


@asks_first
def rule(request: HttpRequest, tournament_id: str, round: int, table: int) -> HttpResponse:
    tournament = Tournament.objects.find(tournament_id)
    begun = tournament.pairings.filter(round__lte=tournament.round, second__isnull=False)
    if (stored := begun.filter(round=round, table=table).first()) is None:
        raise Http404

    def page(refusal: Refusal | None) -> HttpResponse:
        state = state_of(tournament_id)
        pairing = state.of_round(round)[table - 1]
        context = {"tournament": state.tournament, "pairing": pairing, "refusal": refusal}
        return render(request, "tournaments/organiser/rule.html", context)

    def act(player: Player) -> None:
        form = request.POST
        if (winner := form.get("winner", "")) not in WINNING_SEATS:
            raise BadField(_("Choose who gets the point."))
        seat, reason = WINNING_SEATS[winner], form.get("reason", "")
        organising.rule(tournament_id, player, stored.pk, seat, reason, form.get("seen"))

    return _serve(request, tournament_id, page, act, then=f"rounds/{round}/")


def _serve(
    request: HttpRequest,
    tournament_id: str,
    page: Page,
    act: Callable[[Player], object] | None = None,
    then: str = "organise/",
) -> HttpResponse:
    """Show an organiser's page or, for a POST, act. Anyone else gets the tournament and a 403."""
    tournament, player = Tournament.objects.find(tournament_id), visitor(request).player
    if player is None or not organising.is_organiser(tournament, player):
        denial = NotOrganiser()
        return refused(request, denial, partial(whole_page, request, tournament_id, denial))
    if act is None or request.method != "POST":
        return page(None)
    try:
        act(player)
    except Refusal as refusal:
        return refused(request, refusal, partial(page, refusal))
    return redirect(tournament.url + (then if organising.is_organiser(tournament, player) else ""))


def _at_desk(
    request: HttpRequest, tournament_id: str, act: Callable[[Player], object], done: str = ""
) -> HttpResponse:
    def act_and_tell(player: Player) -> None:
        act(player)
        if done:
            messages.success(request, done)

    return _serve(request, tournament_id, partial(_desk, request, tournament_id), act_and_tell)


def _desk(request: HttpRequest, tournament_id: str, refusal: Refusal | None) -> HttpResponse:
    board = Board(state_of(tournament_id))
    tournament, player = board.tournament, visitor(request).player
    everyone = sorted(board.snapshot.everyone.values(), key=lambda each: each.name.casefold())
    organisers = list(tournament.organisers.select_related("player"))
    context = {
        "tournament": tournament,
        "board": board,
        "refusal": refusal,
        "entrants": [e for e in everyone if e.in_standings and e.presence != Presence.REMOVED],
        "removed": [each for each in everyone if each.presence == Presence.REMOVED],
        "organisers": organisers,
        "you": player,
        "is_founder": bool(organisers) and organisers[0].player == player,
        "can_add_round": not organising.why_no_extra_round(tournament),
    }
    return render(request, "tournaments/organiser/desk.html", context)


def _entrant(request: HttpRequest, tournament_id: str) -> Entrant:
    number = whole_number(request.POST.get("entrant")) or 0
    entrants = Entrant.objects.filter(tournament__public_id=tournament_id, number=number)
    if entrant := entrants.first():
        return entrant
    raise BadField(_("Choose one of the entrants."))
