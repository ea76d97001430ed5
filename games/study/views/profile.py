from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games.accounts import usernames
from games.models import Player
from games.registry import profile_sections
from games.study.profile import Profile
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in


@runs_in(STUDY)
@require_safe
def your_profile(request: HttpRequest) -> HttpResponse:
    return _show(request, visitor(request).player)


@runs_in(STUDY)
@require_safe
def public_profile(request: HttpRequest, username: str) -> HttpResponse:
    user = usernames.find(username)
    if user is None:
        if renamed := usernames.find_former(username):
            return redirect("profile", renamed.username)  # Not permanent: the name will be free.
        raise Http404
    if not user.is_active:  # Its old games still link here.
        return render(request, "study/closed_profile.html", {"username": user.username})
    player = get_object_or_404(Player, user=user)
    if player.profile_hidden and player != visitor(request).player:
        return render(request, "study/hidden_profile.html", {"profile": player})
    return _show(request, player)


def _show(request: HttpRequest, player: Player | None) -> HttpResponse:
    own = player == visitor(request).player
    figures = Profile(player, own) if player else None
    sections = list(profile_sections.rendered(request, player, own)) if player else []
    context = {"profile": player, "figures": figures, "sections": sections, "own": own}
    return render(request, "study/profile.html", context)
