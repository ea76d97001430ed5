"""An account makes and revokes its API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts.forms import RevokeTokenForm, TokenForm
from games.models import Player
from games.refusals import BadField, Conflict, Forbidden
from games.web.forms import cleaned_or_refused
from games.web.identity import visitor
from games.web.models.tokens import ApiToken

MAX_TOKENS = 20
# Carries a new token across one redirect. The session would put it in the database.
FRESH_COOKIE = "fresh_token"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    """A POST makes a token, and the GET that follows shows it, once."""
    player, path = _account(request), reverse("new-token")
    if request.method != "POST":
        token = request.COOKIES.get(FRESH_COOKIE, "")
        if ApiToken.objects.holder(token) != player:
            return redirect(f"{reverse('me')}#tokens")
        shown = render(request, "accounts/new_token.html", {"token": token})
        shown.delete_cookie(FRESH_COOKIE, path, samesite="Strict")
        return shown
    name = cleaned_or_refused(TokenForm(request.POST))["name"]
    if player.api_tokens.count() >= MAX_TOKENS:
        raise Conflict(_("You have as many tokens as an account can have. Revoke one first."))
    token, response = ApiToken.objects.issue(player, name), redirect(path)
    response.set_cookie(
        FRESH_COOKIE,
        token,
        max_age=60,
        path=path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return response


@require_POST
def revoke_token(request: HttpRequest) -> HttpResponse:
    tokens, form = _account(request).api_tokens, RevokeTokenForm(request.POST)
    if not form.is_valid():
        raise BadField
    if not tokens.filter(pk=form.cleaned_data["token"]).delete()[0]:
        raise Conflict(_("You have no such token. It may have been revoked already."))
    messages.success(request, _("That token no longer works."))
    return redirect("me")


def _account(request: HttpRequest) -> Player:
    player = visitor(request).player
    if player is None or player.is_guest:
        raise Forbidden(_("Log in to make and revoke API tokens."))
    return player
