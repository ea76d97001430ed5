from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.club.moderation import measures
from games.club.moderation.forms import NotesReadForm
from games.web.forms import cleaned_or_refused
from games.web.identity import visitor

MAX_SHOWN = 50


@require_http_methods(["GET", "HEAD", "POST"])
def your_notes(request: HttpRequest) -> HttpResponse:
    """What staff have done to the player. A POST marks as read only what the page showed."""
    player = visitor(request).player
    if player is None:
        return redirect("me")
    if request.method == "POST":
        measures.mark_read(player, cleaned_or_refused(NotesReadForm(request.POST))["up_to"] or 0)
        return redirect("history")
    notes = list(player.measures.select_related("game")[:MAX_SHOWN])
    return render(request, "club/moderation/notes.html", {"player": player, "notes": notes})
