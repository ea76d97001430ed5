"""The list of tournaments, and setting one up."""

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Player, Status
from games.models.blocks import Block
from games.refusals import Refusal
from games.tournaments import plan
from games.tournaments.forms import PlanForm
from games.tournaments.models import Organiser, Tournament
from games.web import limits
from games.web.errors import refused
from games.web.http import HtmxRequest
from games.web.identity import visitor

SHOWN_IN_A_LIST = 30


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    yours = _theirs(player) if player else Tournament.objects.none()
    listed = Tournament.objects.filter(listed=True).exclude(pk__in=yours.values("pk"))
    if player:
        hidden = Organiser.objects.filter(player__in=Block.objects.kept_from(player))
        listed = listed.exclude(pk__in=hidden.values("tournament"))
    over = Q(status=Status.FINISHED)
    context = {
        "yours": _newest(yours.exclude(over)),
        "open": _newest(listed.filter(status__in=[Status.WAITING, Status.PLAYING])),
        "yours_over": _newest(yours.filter(over)),
        "over": _newest(listed.filter(over, round__gt=0)),
    }
    return render(request, "tournaments/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HtmxRequest) -> HttpResponse:
    """For htmx, a GET gives only the estimate. With no script, the button `estimate` does."""
    form = PlanForm(request.POST if request.method == "POST" else request.GET)
    if request.method != "POST" or "estimate" in form.data:
        return _form_page(request, form)
    try:
        chosen = form.plan()
        plan.NEW_TOURNAMENTS.spend(limits.address(request))
        browser = visitor(request)
        tournament = plan.create(browser.player or browser.named(_("Guest")), chosen)
    except Refusal as refusal:
        problem = refusal
        return refused(request, problem, lambda: _form_page(request, form, problem))
    return redirect(tournament)


def _theirs(player: Player) -> QuerySet[Tournament]:
    entered = player.entries.filter(in_standings=True).values("tournament")
    organised = player.organising.order_by().values("tournament")
    return Tournament.objects.filter(pk__in=entered.union(organised))


def _newest(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    ids = list(tournaments.order_by("-pk").values_list("pk", flat=True)[:SHOWN_IN_A_LIST])
    size = Count("entrants", filter=Q(entrants__in_standings=True))
    return Tournament.objects.filter(pk__in=ids).annotate(size=size).order_by("-pk")


def _form_page(
    request: HtmxRequest, form: PlanForm, refusal: Refusal | None = None
) -> HttpResponse:
    if request.htmx and request.method != "POST":
        return render(request, "tournaments/_estimate.html", {"lengths": form.lengths()})
    context = {"form": form, "refusal": refusal, "shows_all": refusal or "estimate" in form.data}
    return render(request, "tournaments/new.html", context)
