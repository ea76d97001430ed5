"""The desk's first page, and its log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.accounts import addresses
from games.club.models import StaffAct
from games.models import Player
from games.registry import desk
from games.web.http import page_of, whole_number
from games.web.staff import acting_user, staff_only

ACTS_A_PAGE = 50


@staff_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    user = acting_user(request)
    sections = [(each, each.count(user)) for each in desk.sections_for(user)]
    context = {"sections": sections, "has_address": bool(addresses.confirmed(user))}
    return render(request, "club/overview.html", context)


@staff_only
@require_safe
def log(request: HttpRequest) -> HttpResponse:
    visible = StaffAct.objects.visible_to(acting_user(request))
    acts, player = visible.select_related("player", "by").order_by("-pk"), None
    if "player" in request.GET:
        player = get_object_or_404(Player, pk=whole_number(request.GET["player"]))
        acts = acts.filter(player=player)
    context = {"page": page_of(request, acts, ACTS_A_PAGE), "player": player}
    return render(request, "club/log.html", context)
