"""Your own page, and a guest's recovery link."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import signals
from games.models import Player
from games.models.player import new_key
from games.models.transactions import writing
from games.refusals import Conflict, Forbidden
from games.web import links
from games.web.credentials import Purpose, guest_for, token_for
from games.web.identity import visitor


def recovery_link(request: HttpRequest, guest: Player) -> str:
    path = reverse("recover", args=[token_for(guest, Purpose.RECOVERY)])
    return links.absolute(request, path)


@require_safe
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    if player is None:
        return render(request, "accounts/newcomer.html")
    link = recovery_link(request, player) if player.is_guest else ""
    return render(request, "accounts/me.html", {"player": player, "recovery_link": link})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def recover(request: HttpRequest, token: str) -> HttpResponse:
    guest, browser = guest_for(token, Purpose.RECOVERY), visitor(request)
    if guest is None:
        return render(request, "accounts/dead_link.html", status=404)
    present = browser.player
    at_risk = present and present != guest and (not present.is_guest or present.seats.exists())
    context = {"guest": guest, "replaced": present if at_risk else None}
    if request.method != "POST":
        return render(request, "accounts/recover.html", context)
    if at_risk and request.POST.get("warned") == "no":
        # This browser took a seat, or logged in, after the form was shown.
        return render(request, "accounts/recover.html", context, status=Conflict.status)
    logout(request)
    browser.become(guest)
    messages.success(request, _("Welcome back, %(name)s.") % {"name": guest})
    return redirect("history")


@require_http_methods(["GET", "HEAD", "POST"])
def replace_recovery_link(request: HttpRequest) -> HttpResponse:
    """A GET asks whether the guest is sure."""
    browser = visitor(request)
    guest = browser.player
    if guest is None or not guest.is_guest:
        raise Forbidden(_("Only a guest has a recovery link."))
    if request.method != "POST":
        return render(request, "accounts/replace_link.html")
    old_key, guest.key = guest.key, new_key()
    with writing():
        if not Player.objects.filter(pk=guest.pk, key=old_key).update(key=guest.key):
            raise Conflict
        guest.api_tokens.all().delete()
        signals.guest_key_replaced.send(Player, guest=guest)
    browser.become(guest)
    messages.success(request, _("Here is your new link. The old one no longer works."))
    return redirect("me")
