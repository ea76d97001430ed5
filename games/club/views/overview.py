"""The desk's first page, its log, and the site's version."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.accounts import addresses
from games.club import checklist, daily_backups, identity, release
from games.club.models import StaffAct
from games.models import Player
from games.registry import desk
from games.web.http import page_of, whole_number
from games.web.staff import acting_user, is_owner, owner_only, staff_only

ACTS_A_PAGE = 50


@staff_only
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    user = acting_user(request)
    sections = [(each, each.count(user)) for each in desk.sections_for(user)]
    steps = checklist.steps() if is_owner(user) else []
    context = {
        "steps": steps,
        "steps_done": sum(step.is_done for step in steps),
        "copy_is_due": is_owner(user) and daily_backups.copy_is_due(),
        "for_staff": [each for each in sections if not each[0].owners_only],
        "for_owners": [each for each in sections if each[0].owners_only],
        "has_address": bool(addresses.confirmed(user)),
        "version": release.version(),
    }
    return render(request, "club/overview.html", context)


@owner_only
@require_POST
def hide_checklist(request: HttpRequest) -> HttpResponse:
    identity.change(checklist_hidden=True)
    return redirect("desk")


@staff_only
@require_safe
def version(request: HttpRequest) -> HttpResponse:
    context = {"version": release.version(), "news": release.news()}
    return render(request, "club/version.html", context)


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
