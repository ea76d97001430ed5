from functools import partial
from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.accounts import recent_login, renaming
from games.accounts.forms import UsernameForm
from games.refusals import Refusal
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.identity import visitor


@require_http_methods(["GET", "HEAD", "POST"])
@recent_login.required
def change_username(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    data = request.POST if request.method == "POST" else None
    form = UsernameForm(data, initial={"username": user.username})
    context = {"form": form, "next_change_at": renaming.next_change_at(user)}
    page = partial(render, request, "accounts/username.html")
    if not form.is_bound:
        return page(context)
    player = visitor(request).named(user.username)
    try:
        renaming.change_own(player, cleaned_or_refused(form)["username"].strip())
    except Refusal as refusal:
        return refused(request, refusal, partial(page, context | {"refusal": refusal}))
    messages.success(request, _("You are now called %(name)s.") % {"name": player})
    return redirect("me")
