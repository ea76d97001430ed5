"""Who may challenge a player, and whether others see their profile."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.accounts.forms import PrivacyForm
from games.models import Player
from games.models.player import Challengers
from games.models.transactions import writing
from games.refusals import BadField
from games.web.identity import visitor


@require_http_methods(["GET", "HEAD", "POST"])
def your_privacy(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    if player is None:
        return redirect_to_login(request.path)
    if request.method != "POST":
        context = {"player": player, "choices": Challengers.choices}
        return render(request, "accounts/privacy.html", context)
    form = PrivacyForm(request.POST)
    if not form.is_valid():
        raise BadField(_("Choose who may challenge you."))
    with writing():
        Player.objects.filter(pk=player.pk).update(**form.cleaned_data)
    messages.success(request, _("Your choices are saved."))
    return redirect("your-privacy")
