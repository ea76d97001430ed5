from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.fairplay import choices
from games.fairplay.desk import LOOKED_AT, listed_for
from games.models.transactions import writing
from games.play.locks import lock_players
from games.web.http import page_of
from games.web.staff import acting_user, staff_only

ACCOUNTS_A_PAGE = 50


class SeenForm(forms.Form):
    player = forms.IntegerField()


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def beyond_belief(request: HttpRequest) -> HttpResponse:
    """A POST marks one account as seen. Nothing here acts on a player, or tells them anything."""
    listed = listed_for(acting_user(request))
    if request.method == "POST":
        form = SeenForm(request.POST)
        chosen = listed.filter(player__id=form.cleaned_data["player"] if form.is_valid() else 0)
        with writing():
            for player in lock_players(chosen.values_list("player", flat=True)):
                if chosen.filter(seen_by_staff=False).update(seen_by_staff=True):
                    LOOKED_AT.log(by=acting_user(request), player=player)
        return redirect("desk-best-moves")
    rates = listed.select_related("player__user").order_by("seen_by_staff", "-changed_at", "pk")
    context = {"page": page_of(request, rates, ACCOUNTS_A_PAGE), "enough": choices.ENOUGH_CHOICES}
    return render(request, "fairplay/beyond_belief.html", context)
