"""The organiser's pages. They are not live, so that nothing moves under a finger."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.models import Player
from games.refusals import Refusal
from games.tournaments import forms, organising
from games.tournaments.board import Board
from games.tournaments.models import Attendance, Tournament
from games.tournaments.refusals import NotOrganiser
from games.tournaments.views.entry import on_the_page
from games.tournaments.views.page import state_of, whole_page
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in

Page = Callable[[Refusal | None], HttpResponse]

asks_first = require_http_methods(["GET", "HEAD", "POST"])


@runs_in(STUDY, "GET")
@require_safe
def desk(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _serve(request, tournament_id, partial(_desk, request, tournament_id))


@asks_first
def edit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    form = forms.PlanForm(_posted(request), Tournament.objects.find(tournament_id))

    def page(refusal: Refusal | None) -> HttpResponse:
        tournament = Tournament.objects.find(tournament_id)
        context = {"tournament": tournament, "form": form, "refusal": refusal}
        return render(request, "tournaments/organiser/edit.html", context)

    def act(player: Player) -> None:
        # First, or a start that has just passed would be refused as a mistake in the form.
        organising.check_plan_may_change(Tournament.objects.find(tournament_id))
        organising.change_plan(tournament_id, player, form.plan())

    return _serve(
        request, tournament_id, page, act, then=reverse("tournament", args=[tournament_id])
    )


@require_POST
def start(request: HttpRequest, tournament_id: str) -> HttpResponse:
    sent = cleaned_or_refused(forms.SteeringForm(request.POST))
    act = partial(organising.start, tournament_id, visitor(request).player)
    return on_the_page(request, tournament_id, act, then=_way_back(tournament_id, sent["screen"]))


@require_POST
def pause(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _at_desk(request, tournament_id, partial(organising.pause, tournament_id))


@require_POST
def resume(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _at_desk(request, tournament_id, partial(organising.resume, tournament_id))


@require_POST
def next_round(request: HttpRequest, tournament_id: str) -> HttpResponse:
    sent = cleaned_or_refused(forms.SteeringForm(request.POST))
    act = partial(organising.end_break, tournament_id, visitor(request).player, sent["round"])
    return on_the_page(request, tournament_id, act, then=_way_back(tournament_id, sent["screen"]))


@asks_first
def end_round(request: HttpRequest, tournament_id: str) -> HttpResponse:
    sent = cleaned_or_refused(forms.SteeringForm(_posted(request) or request.GET))
    way_back = _way_back(tournament_id, sent["screen"])

    def page(refusal: Refusal | None) -> HttpResponse:
        board = Board(state_of(tournament_id))
        context = {
            "tournament": board.tournament,
            "board": board,
            "refusal": refusal,
            "from_screen": sent["screen"],
            "way_back": way_back,
        }
        return render(request, "tournaments/organiser/end_round.html", context)

    act = partial(organising.end_round, tournament_id, seen_round=sent["round"])
    return _serve(request, tournament_id, page, act, then=way_back)


@asks_first
def add_round(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def page(refusal: Refusal | None) -> HttpResponse:
        tournament = Tournament.objects.find(tournament_id)
        obstacle = organising.why_no_extra_round(tournament)
        context = {"tournament": tournament, "obstacle": obstacle, "refusal": refusal}
        return render(request, "tournaments/organiser/add_round.html", context)

    def act(player: Player) -> None:
        seen = cleaned_or_refused(forms.ExtraRoundForm(request.POST))["rounds"]
        organising.add_round(tournament_id, player, seen)
        messages.success(request, _("A round was added."))

    return _serve(request, tournament_id, page, act)


@require_POST
def readmit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def act(player: Player) -> None:
        entrant = forms.EntrantForm(request.POST).chosen(tournament_id)
        organising.readmit(tournament_id, player, entrant.number)

    return _at_desk(request, tournament_id, act, _("That entrant can now come back."))


@require_POST
def share(request: HttpRequest, tournament_id: str) -> HttpResponse:
    form = forms.ShareForm(request.POST)

    def act(player: Player) -> None:
        organising.share(tournament_id, player, form.new_organiser(tournament_id))

    return _at_desk(request, tournament_id, act, _("The job is shared."), sharing=form)


@require_POST
def unshare(request: HttpRequest, tournament_id: str) -> HttpResponse:
    leaving = cleaned_or_refused(forms.UnshareForm(request.POST))["organiser"] or 0
    act = partial(organising.unshare, tournament_id, organiser_id=leaving)
    return _at_desk(request, tournament_id, act)


@require_POST
def remove(request: HttpRequest, tournament_id: str) -> HttpResponse:
    form = forms.RemovalForm(request.POST)

    def act(player: Player) -> None:
        number = form.chosen(tournament_id).number
        organising.remove(tournament_id, player, number, form.cleaned_data["reason"])

    return _at_desk(request, tournament_id, act, _("That entrant was taken out."), removal=form)


@asks_first
def end(request: HttpRequest, tournament_id: str) -> HttpResponse:
    form = forms.EndForm(_posted(request))

    def page(refusal: Refusal | None) -> HttpResponse:
        board = Board(state_of(tournament_id))
        context = {"tournament": board.tournament, "board": board, "form": form, "refusal": refusal}
        return render(request, "tournaments/organiser/end.html", context)

    def act(player: Player) -> None:
        sent = cleaned_or_refused(form)
        organising.end_early(tournament_id, player, sent["reason"], sent["status"])

    return _serve(
        request, tournament_id, page, act, then=reverse("tournament", args=[tournament_id])
    )


@asks_first
def rule(request: HttpRequest, tournament_id: str, round: int, table: int) -> HttpResponse:
    tournament = Tournament.objects.find(tournament_id)
    begun = tournament.pairings.filter(round__lte=tournament.round, second__isnull=False)
    if (stored := begun.filter(round=round, table=table).first()) is None:
        raise Http404
    form = forms.RulingForm(_posted(request))

    def page(refusal: Refusal | None) -> HttpResponse:
        state = state_of(tournament_id)
        pairing = state.of_round(round)[table - 1]
        context = {
            "tournament": state.tournament,
            "pairing": pairing,
            "form": form,
            "refusal": refusal,
        }
        return render(request, "tournaments/organiser/rule.html", context)

    def act(player: Player) -> None:
        sent = cleaned_or_refused(form)
        organising.rule(
            tournament_id, player, stored.pk, sent["winner"], sent["reason"], sent["seen"]
        )

    return _serve(
        request,
        tournament_id,
        page,
        act,
        then=reverse("tournament-round", args=[tournament_id, round]),
    )


def _serve(
    request: HttpRequest,
    tournament_id: str,
    page: Page,
    act: Callable[[Player], object] | None = None,
    then: str = "",
) -> HttpResponse:
    """Show an organiser's page or, for a POST, act and redirect to `then` or the desk.

    Anyone else gets the tournament's page and a 403.
    """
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
    if not organising.is_organiser(tournament, player):  # They have stepped down.
        return redirect(tournament)
    return redirect(then or reverse("tournament-organise", args=[tournament_id]))


def _at_desk(
    request: HttpRequest,
    tournament_id: str,
    act: Callable[[Player], object],
    done: str = "",
    **bound_forms: Form,
) -> HttpResponse:
    def act_and_tell(player: Player) -> None:
        act(player)
        if done:
            messages.success(request, done)

    def page(refusal: Refusal | None) -> HttpResponse:
        return _desk(request, tournament_id, refusal, **bound_forms)

    return _serve(request, tournament_id, page, act_and_tell)


def _desk(
    request: HttpRequest, tournament_id: str, refusal: Refusal | None, **bound_forms: Form
) -> HttpResponse:
    board = Board(state_of(tournament_id))
    tournament, player = board.tournament, visitor(request).player
    everyone = sorted(board.snapshot.everyone.values(), key=lambda each: each.name.casefold())
    organisers = list(tournament.organisers.select_related("player"))
    context = {
        "tournament": tournament,
        "board": board,
        "refusal": refusal,
        "entrants": [e for e in everyone if e.in_standings and e.presence != Attendance.REMOVED],
        "removed": [each for each in everyone if each.presence == Attendance.REMOVED],
        "organisers": organisers,
        "you": player,
        "is_founder": bool(organisers) and organisers[0].player == player,
        "can_add_round": not organising.why_no_extra_round(tournament),
        **bound_forms,
    }
    return render(request, "tournaments/organiser/desk.html", context)


def _way_back(tournament_id: str, to_screen: bool) -> str:
    return reverse("tournament-screen" if to_screen else "tournament", args=[tournament_id])


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
