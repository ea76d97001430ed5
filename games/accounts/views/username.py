from functools import partial
from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import names
from games.accounts import recent_login, renaming
from games.refusals import Refusal
from games.web.errors import refused
from games.web.identity import visitor


@require_http_methods(["GET", "HEAD", "POST"])
@recent_login.required
def change_username(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    typed = request.POST.get("username", user.username)

    def page(refusal: Refusal | None = None) -> HttpResponse:
        context = {
            "typed": names.printable(typed[: names.MAX_NORMALIZED_LENGTH]),
            "next_change_at": renaming.next_change_at(user),
            "refusal": refusal,
        }
        return render(request, "accounts/username.html", context)

    if request.method != "POST":
        return page()
    player = visitor(request).named(user.username)
    try:
        renaming.change_own(player, typed.strip())
    except Refusal as refusal:
        return refused(request, refusal, partial(page, refusal))
    messages.success(request, _("You are now called %(name)s.") % {"name": player})
    return redirect("me")
