"""Reporting a tournament, and its pages at the staff's desk."""

import re
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.club.forms import SearchForm, TextField, refusal_of
from games.club.moderation.acts import Decision
from games.club.moderation.reports import visible_to
from games.models.game import PUBLIC_ID
from games.refusals import BadField, Forbidden, Refusal
from games.social import reports
from games.social.models.chat import MAX_LENGTH
from games.tournaments import moderation
from games.tournaments.models import MAX_NAME, MAX_REASON, Act, Tournament
from games.web.errors import refused
from games.web.http import page_of
from games.web.identity import visitor
from games.web.staff import acting_user, staff_only

TOURNAMENTS_A_PAGE, REPORTS_SHOWN = 20, 30
_ID_IN_LINK = re.compile(rf"/tournaments/({PUBLIC_ID.pattern})")


class ReportForm(forms.Form):
    reason = TextField(max_length=MAX_LENGTH)


class ActForm(forms.Form):
    act = forms.CharField()
    why = TextField(max_length=MAX_REASON)
    name = TextField(max_length=MAX_NAME)
    seen_round = forms.IntegerField(required=False)
    # The latest report that the page showed.
    close_reports = forms.IntegerField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, reporter = Tournament.objects.find(tournament_id), visitor(request).player
    form = ReportForm(request.POST if request.method == "POST" else None)
    context = {"tournament": tournament, "reporter": reporter, "form": form}
    page = partial(render, request, "tournaments/moderation/report.html")
    if reporter is None:
        return refused(
            request, Forbidden(_("Play a game or log in first.")), partial(page, context)
        )
    if not form.is_bound:
        return page(context)
    try:
        if fault := refusal_of(form):
            raise fault
        moderation.report(tournament, reporter, form.cleaned_data["reason"])
    except Refusal as refusal:
        return refused(request, refusal, partial(page, context | {"refusal": refusal}))
    messages.success(request, _("Thank you. The people who run this site will look at it."))
    return redirect(tournament)


@require_safe
@staff_only
def find(request: HttpRequest) -> HttpResponse:
    """By a pasted link, or part of a name. It finds those that are not listed too."""
    search, found = SearchForm(request.GET), Tournament.objects.order_by("-pk")
    if link := _ID_IN_LINK.search(search.sought):
        found = found.filter(public_id=link[1])
    else:
        found = found.filter(search.contained_in("name"))
    context = {
        "typed": search.sought,
        "refusal": search.refusal,
        "page": page_of(request, found, TOURNAMENTS_A_PAGE),
    }
    status = BadField.status if search.errors else 200
    return render(request, "tournaments/moderation/find.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def desk_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = Tournament.objects.find(tournament_id)
    if request.method != "POST":
        return _page(request, tournament)
    form, user = ActForm(request.POST), acting_user(request)
    try:
        if fault := refusal_of(form):
            raise fault
        decision = Decision.of(user, form.cleaned_data["why"])
        messages.success(request, _act(tournament_id, form, decision))
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, tournament, form, refusal))
    if up_to := form.cleaned_data["close_reports"]:
        reports.close(visible_to(user).filter(tournament=tournament_id, pk__lte=up_to), *decision)
    return redirect("desk-tournament", tournament_id)


def _act(public_id: str, form: ActForm, decision: Decision) -> str:
    match form.cleaned_data["act"]:
        case "rename":
            return moderation.rename(public_id, decision, form.cleaned_data["name"])
        case "give-back":
            return moderation.give_name_back(public_id, decision)
        case "unlist":
            return moderation.unlist(public_id, decision)
        case "relist":
            return moderation.relist(public_id, decision)
        case "end":
            return moderation.end(public_id, decision, form.cleaned_data["seen_round"])
        case "reopen":
            return moderation.reopen(public_id, decision)
    raise BadField


def _page(
    request: HttpRequest,
    tournament: Tournament,
    form: ActForm | None = None,
    refusal: Refusal | None = None,
) -> HttpResponse:
    user = acting_user(request)
    about = visible_to(user).filter(tournament=tournament.public_id, handled=False)
    context = {
        "tournament": tournament,
        "organisers": tournament.organisers.select_related("player__user"),
        "may_act": moderation.may_act_on(user, tournament),
        "is_unlisted_by_staff": tournament.rulings.filter(act=Act.UNLISTED).exists(),
        "open_reports": list(about.order_by("-pk")[:REPORTS_SHOWN]),
        "sent": form.data if form else {},
        "refusal": refusal,
    }
    return render(request, "tournaments/moderation/tournament.html", context)
