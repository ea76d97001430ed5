"""Where players choose how to be told, and take vacations."""

from collections.abc import Callable
from functools import partial, wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import addresses, recent_login
from games.accounts.forms import AddressForm
from games.models import Player
from games.notify import devices, mailboxes
from games.notify.choices import Choices
from games.notify.forms import (
    DeviceForm,
    MailChoiceForm,
    RemoveAddressForm,
    RemoveDeviceForm,
    VacationForm,
)
from games.play import vacations
from games.refusals import BadField, Forbidden, Refusal
from games.web import limits
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.identity import DEVICE_COOKIE, visitor
from games.web.lanes import PASSWORDS, runs_in

Page = Callable[[HttpRequest, Refusal | None], HttpResponse]
View = Callable[[HttpRequest], HttpResponse]


def _notices_page(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    context = {
        "choices": Choices(visitor(request).player),
        "has_no_games": _has_no_games(request),
        "password_needed": recent_login.password_needed(request),
        "push_key": devices.public_key(),
        "refusal": refusal,
        "form": AddressForm(request.POST or None),
    }
    return render(request, "notify/notices.html", context)


def _vacation_page(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    context = {
        "choices": Choices(visitor(request).player),
        "has_no_games": _has_no_games(request),
        "refusal": refusal,
        "form": VacationForm(request.POST or None),
    }
    return render(request, "notify/vacation.html", context)


def _has_no_games(request: HttpRequest) -> bool:
    """Whether this may be a player who is logged out, or on a second device."""
    player = visitor(request).player
    return not (request.user.is_authenticated or (player and player.seats.exists()))


def _is_locked_out(request: HttpRequest) -> bool:
    """Whether a setting would go to an empty guest, and not to the person who asks."""
    browser = visitor(request)
    if browser.player and browser.player.is_guest and browser.has_pass:
        return not browser.player.seats.exists()
    return bool(browser.locked_out)


def _explain_lockout(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/locked_out.html")
    refusal = Forbidden(_("Nothing was changed, because this browser does not have your games."))
    context = {"refusal": refusal}
    return refused(request, refusal, partial(render, request, "accounts/locked_out.html", context))


def _form_view(page: Page, route: str) -> Callable[[Callable[[HttpRequest], str]], View]:
    """Turn a function that returns a success message into a form's view. A GET shows `page`."""

    def decorate(act: Callable[[HttpRequest], str]) -> View:
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(act)
        def view(request: HttpRequest) -> HttpResponse:
            if _is_locked_out(request):
                return _explain_lockout(request)
            if request.method != "POST":
                return page(request, None)
            try:
                messages.success(request, act(request))
            except Refusal as refusal:
                return refused(request, refusal, partial(page, request, refusal))
            return redirect(route)

        return view

    return decorate


on_notices_page = _form_view(_notices_page, "notices")
on_vacation_page = _form_view(_vacation_page, "vacation")


@on_notices_page
def choose_mail(request: HttpRequest) -> str:
    wanted = cleaned_or_refused(MailChoiceForm(request.POST))["mail"]
    if wanted:
        addresses.require_mail()
    mailboxes.choose(_player(request), wanted)
    return _("Game mail is on.") if wanted else _("Game mail is off.")


@runs_in(PASSWORDS, "POST")
@on_notices_page
def ask_for_mail(request: HttpRequest) -> str:
    addresses.require_mail()
    address = cleaned_or_refused(AddressForm(request.POST))["email"]
    recent_login.require(request)
    mailboxes.ASKS_BY_CLIENT.spend(limits.address(request))
    if not mailboxes.ask(_player(request), address):
        return _("%(address)s is your address already.") % {"address": address}
    return _("A link is on its way to %(address)s. Open it, and press its button.") % {
        "address": address
    }


@runs_in(PASSWORDS, "POST")
@require_POST
@on_notices_page
def remove_address(request: HttpRequest) -> str:
    recent_login.require(request)
    form, player = RemoveAddressForm(request.POST), visitor(request).player
    if not form.is_valid():
        raise BadField
    if removed := player and addresses.remove(player, form.cleaned_data["address"]):
        return _("%(address)s is removed.") % {"address": removed}
    return _("That address was removed already.")


@require_POST
@on_notices_page
def add_device(request: HttpRequest) -> str:
    subscription = cleaned_or_refused(DeviceForm(request.POST))
    device = devices.subscribe(_player(request), **subscription)
    visitor(request).remember(DEVICE_COOKIE, str(device.pk))
    return _("Notifications are now on for this device.")


@require_POST
@on_notices_page
def remove_device(request: HttpRequest) -> str:
    form = RemoveDeviceForm(request.POST)
    if not form.is_valid():
        raise BadField
    if player := visitor(request).player:
        devices.unsubscribe(player, form.cleaned_data["device"])
    return _("Notifications are now off for that device.")


@on_vacation_page
def begin_vacation(request: HttpRequest) -> str:
    vacations.begin(_player(request), cleaned_or_refused(VacationForm(request.POST))["days"])
    if _has_no_games(request):
        return _("Your vacation is saved, but it has stopped no clock.")
    return _("Enjoy your vacation.")


@require_POST
@on_vacation_page
def end_vacation(request: HttpRequest) -> str:
    if player := visitor(request).player:
        vacations.end(player)
    return _("Welcome back. Your clocks are running again.")


def _player(request: HttpRequest) -> Player:
    """The player, made now for a newcomer who has not yet played."""
    browser = visitor(request)
    return browser.player or browser.named(request.user.get_username() or _("Guest"))
