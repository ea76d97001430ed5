from typing import cast

from allauth.account.utils import get_login_redirect_url, get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.accounts import guests, recent_login
from games.refusals import BadField
from games.web.identity import visitor


@require_http_methods(["GET", "HEAD", "POST"])
@recent_login.required  # The guest's address comes too, and it could then reset the password.
def guest_games(request: HttpRequest) -> HttpResponse:
    """Asks someone who has logged in whether this browser's guest is them."""
    browser, user = visitor(request), cast(User, request.user)
    guest = browser.guest
    if guest is None:
        return HttpResponseRedirect(get_login_redirect_url(request))
    context = {"next": get_next_redirect_url(request)}
    if request.method != "POST":
        return render(request, "accounts/guest_games.html", context)
    answer = guests.AnswerForm(request.POST).answer_about(guest)
    if answer is None:
        context["refusal"] = _("Choose yes or no.")
        return render(request, "accounts/guest_games.html", context, status=BadField.status)
    if answer:
        guests.hand_over(request, user)
        browser.forget_guest()
        messages.success(request, _("Those games are in your account now."))
    return HttpResponseRedirect(get_login_redirect_url(request))
