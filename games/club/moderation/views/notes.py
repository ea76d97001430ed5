from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.club.moderation import measures
from games.web.http import whole_number
from games.web.identity import visitor

MAX_SHOWN = 50


@require_http_methods(["GET", "HEAD", "POST"])
def your_notes(request: HttpRequest) -> HttpResponse:
    """What staff have done to the player. A POST marks as read only what the page showed."""
    player = visitor(request).player
    if player is None:
        return redirect("me")
    if request.method == "POST":
        measures.mark_read(player, whole_number(request.POST.get("up_to")) or 0)
        return redirect("history")
    notes = list(player.measures.select_related("game")[:MAX_SHOWN])
    return render(request, "club/moderation/notes.html", {"player": player, "notes": notes})
