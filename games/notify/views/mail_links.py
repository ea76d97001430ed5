"""Where the links in mail lead. Opening one only shows a button, as scanners open them all."""

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import addresses
from games.accounts.models import CONFIRM_WITHIN, Mailbox
from games.models import Game
from games.notify import mailboxes
from games.play.contests import Contest
from games.refusals import Forbidden, Refusal
from games.web.credentials import guest_for, seat_purpose
from games.web.errors import with_status
from games.web.identity import visitor

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class DeadLink(Refusal):
    status, code = 404, "dead-link"
    message = gettext_lazy("This link is incomplete, or no longer works.")


@get_or_post
@never_cache
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    return _confirm(request, Mailbox.objects.filter(confirm_key=key).first())


@get_or_post
@never_cache
def confirm_old_sign_up(request: HttpRequest, key: str) -> HttpResponse:
    """For a link that django-allauth signed, in release 1.1 or earlier."""
    try:
        number = signing.loads(key, salt="account", max_age=CONFIRM_WITHIN)
    except signing.BadSignature:
        return _confirm(request, None)
    return _confirm(request, Mailbox.objects.filter(sign_up_link=number).first())


def _confirm(request: HttpRequest, mailbox: Mailbox | None) -> HttpResponse:
    """A link that has been used says that the address is confirmed."""
    if not (mailbox and (mailbox.link_is_live if mailbox.asked_address else mailbox.address)):
        raise DeadLink(_("This link is incomplete, or no longer works. Ask for a new one."))
    if request.method == "POST":
        addresses.confirm(mailbox)
        return redirect(request.path)
    return render(request, "notify/confirm.html", {"mailbox": mailbox})


@csrf_exempt  # A mail program posts here with no cookie (RFC 8058). The key is the proof.
@get_or_post
@never_cache
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    mailbox = mailboxes.by_unsubscribe_key(key)
    if mailbox is None:
        raise DeadLink(_("This link no longer works. If mail still comes, use the newest one."))
    if request.method == "POST":
        mailboxes.choose(mailbox.player, wanted=False)
        mailbox.wanted = False
    # The RFC forbids a redirect.
    return render(request, "notify/unsubscribe.html", {"mailbox": mailbox})


@get_or_post
@never_cache
def seat_pass(request: HttpRequest, game_id: str, token: str) -> HttpResponse:
    game, browser = Game.objects.find(game_id), visitor(request)
    guest, here = guest_for(token, seat_purpose(game_id)), browser.player_at(game_id)
    seated_here = here is not None and here.pk in game.people
    if guest is None and not seated_here:
        page = render(request, "notify/seat.html", {"game": game, "refusal": DeadLink()})
        return with_status(page, DeadLink())
    present = Contest(game).present_game  # The match may have moved on since the mail.
    if guest is None or guest == browser.player == here:
        return redirect(present)
    if request.method == "POST":
        browser.keep_pass(game_id, token)
    if request.method == "POST" or guest == here:
        return redirect(present)
    seat = next((seat for seat in game.seats if seat.player_id == guest.pk), guest)
    context = {"game": game, "name": str(seat), "seated_here": seated_here}
    return render(request, "notify/seat.html", context)


@require_POST
def mail_recovery_link(request: HttpRequest) -> HttpResponse:
    """For a browser that has only one seat, and wants all the games of that seat's guest."""
    seat = visitor(request).passes.mailed_seat
    if seat is None:
        raise Forbidden(_("First open your seat, with the link in a mail about your turn."))
    mailboxes.send_recovery_link(seat.guest)
    messages.success(request, _("We have sent a link to the address that gets your game mail."))
    return redirect("me")
