"""Your own page, and a guest's ways to another device: a code, and the recovery link."""

from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

import segno
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import device_codes, recovery
from games.accounts.forms import ComingBackForm, RecoveryLinkForm
from games.models import Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.play import history, players
from games.refusals import BadField, Conflict, Forbidden, RateLimited, Suspended
from games.registry.player_rows import guests_with_nothing_to_keep
from games.web import limits, links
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
    context = {"player": player, "totals": history.totals(player), "recovery_link": link}
    return render(request, "accounts/me.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def device_code(request: HttpRequest) -> HttpResponse:
    """A POST makes a code, and shows it this once. A GET has the button."""
    player = visitor(request).player
    if request.method != "POST":
        is_guest = player and player.is_guest
        return render(request, "accounts/device_code.html") if is_guest else redirect("me")
    code = device_codes.issue(player)
    picture = segno.make_qr(links.absolute(request, device_codes.path_for(code)))
    context = {
        "code": code,
        "picture": picture.svg_inline(omitsize=True, light="#fff", svgclass="qr-code"),
    }
    return render(request, "accounts/device_code.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def recover(request: HttpRequest, token: str) -> HttpResponse:
    """`token` is a recovery link's, or a device code."""
    browser, code = visitor(request), device_codes.read(token)
    guest = guest_for(token, Purpose.RECOVERY)
    if code:
        with suppress(device_codes.DeadCode):
            guest = device_codes.holder(code, limits.address(request))
    if guest is None:
        if suspended := suspended_guest_for(token, Purpose.RECOVERY):
            raise Suspended(suspended.bar_reason)
        return render(request, "accounts/dead_link.html", {"code": code}, status=404)
    account = browser.player if request.user.is_authenticated else None
    forgotten = _guest_who_would_be_lost(browser.guest, guest)
    at_risk = account or forgotten
    context = {
        "guest": guest,
        "account": account,
        "forgotten": forgotten,
        "replaced": at_risk,
        # Only with a code, which is minutes old. A link in a message can be anyone's.
        "may_join": bool(code and forgotten and not account),
        "next": get_next_redirect_url(request),
    }
    if request.method != "POST":
        return render(request, "accounts/recover.html", context)
    sent = cleaned_or_refused(ComingBackForm(request.POST))
    if forgotten and context["may_join"] and sent["join"] == forgotten.pk:
        with unless_merged(guest), writing():
            players.merge(forgotten, guest)
            device_codes.use_up(code)
        return _welcome_back(request, guest)
    if at_risk and (sent["warned"] == "no" or sent["join"]):
        # This browser took a seat, or changed its player, after the form was shown.
        return render(request, "accounts/recover.html", context, status=Conflict.status)
    if code:
        device_codes.use_up(code)
    return _welcome_back(request, guest)


def _welcome_back(request: HttpRequest, guest: Player) -> HttpResponse:
    logout(request)
    visitor(request).become(guest)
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
    """Takes a code, or a link: a site on a phone's Home Screen has no address bar."""
    form, way_back = RecoveryLinkForm(request.POST), get_next_redirect_url(request)
    context = {"pasted": form["link"].value(), "next": way_back}
    page = partial(render, request, "accounts/paste_link.html")
    if request.method != "POST":
        return page(context)
    try:
        sent = cleaned_or_refused(form)
        if code := sent["code"]:
            guest, present = device_codes.holder(code, limits.address(request)), visitor(request)
            # Typing a code is a yes, unless this browser has something to lose by it.
            if not (
                request.user.is_authenticated or _guest_who_would_be_lost(present.guest, guest)
            ):
                device_codes.use_up(code)
                return _welcome_back(request, guest)
    except (BadField, RateLimited) as refusal:
        return refused(request, refusal, partial(page, context | {"refusal": refusal}))
    path = sent["path"] or device_codes.path_for(code)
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
