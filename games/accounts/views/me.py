"""Your own page, and a guest's recovery link."""

from functools import partial
from urllib.parse import urlencode

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import recovery
from games.accounts.forms import RecoveryLinkForm
from games.models import Player
from games.refusals import BadField, Conflict, Forbidden, Suspended
from games.registry.player_rows import guests_with_nothing_to_keep
from games.web import links
from games.web.credentials import Purpose, guest_for, suspended_guest_for
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.identity import visitor


def recovery_link(request: HttpRequest, guest: Player) -> str:
    return links.absolute(request, recovery.path_for(guest))


@require_safe
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    if player is None:
        page = "locked_out" if visitor(request).locked_out else "newcomer"
        return render(request, f"accounts/{page}.html")
    link = recovery_link(request, player) if player.is_guest else ""
    return render(request, "accounts/me.html", {"player": player, "recovery_link": link})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def recover(request: HttpRequest, token: str) -> HttpResponse:
    guest, browser = guest_for(token, Purpose.RECOVERY), visitor(request)
    if guest is None:
        if suspended := suspended_guest_for(token, Purpose.RECOVERY):
            raise Suspended(suspended.bar_reason)
        return render(request, "accounts/dead_link.html", status=404)
    account = browser.player if request.user.is_authenticated else None
    forgotten = _guest_who_would_be_lost(browser.guest, guest)
    at_risk = account or forgotten
    context = {
        "guest": guest,
        "account": account,
        "forgotten": forgotten,
        "replaced": at_risk,
        "next": get_next_redirect_url(request),
    }
    if request.method != "POST":
        return render(request, "accounts/recover.html", context)
    if at_risk and request.POST.get("warned") == "no":
        # This browser took a seat, or logged in, after the form was shown.
        return render(request, "accounts/recover.html", context, status=Conflict.status)
    logout(request)
    browser.become(guest)
    messages.success(request, _("Welcome back, %(name)s.") % {"name": guest})
    return redirect(get_next_redirect_url(request) or "history")


def _guest_who_would_be_lost(present: Player | None, arriving: Player) -> Player | None:
    """A browser holds one guest. Puzzles and tournaments are as much to lose as games."""
    if present is None or present == arriving:
        return None
    return None if guests_with_nothing_to_keep().filter(pk=present.pk).exists() else present


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("link")
@never_cache
def paste_recovery_link(request: HttpRequest) -> HttpResponse:
    """For a site on a phone's Home Screen, which has no address bar."""
    form, way_back = RecoveryLinkForm(request.POST), get_next_redirect_url(request)
    context = {"pasted": form["link"].value(), "next": way_back}
    page = partial(render, request, "accounts/paste_link.html")
    if request.method != "POST":
        return page(context)
    try:
        path = cleaned_or_refused(form)["link"]
    except BadField as refusal:
        return refused(request, refusal, partial(page, context | {"refusal": refusal}))
    return redirect(f"{path}?{urlencode({'next': way_back})}" if way_back else path)


@require_http_methods(["GET", "HEAD", "POST"])
def replace_recovery_link(request: HttpRequest) -> HttpResponse:
    """A GET asks whether the guest is sure."""
    browser = visitor(request)
    guest = browser.player
    if guest is None or not guest.is_guest:
        raise Forbidden(_("Only a guest has a recovery link."))
    if request.method != "POST":
        return render(request, "accounts/replace_link.html")
    browser.become_with_new_key(recovery.replace_key(guest, browser.cookie_digest))
    messages.success(request, _("Here is your new link. The old one no longer works."))
    return redirect("me")
