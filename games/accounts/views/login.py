"""allauth's pages, with this site's statuses and limits, and deleting an account."""

from functools import partial
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url, perform_login
from django.contrib import messages
from django.contrib.auth import authenticate, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods
from django.views.generic import FormView

from games import names
from games.accounts import addresses, guests, limits, recent_login, usernames
from games.accounts.forms import DeleteAccountForm, LoginForm
from games.models import Seat
from games.models.transactions import writing
from games.play import players, suspension
from games.refusals import BadField
from games.web import limits as site_limits
from games.web.credentials import guest_is_gone
from games.web.errors import refused
from games.web.http import HtmxRequest, ticked
from games.web.identity import GUEST_COOKIE, visitor
from games.web.staff import LastOwner, is_last_owner

METHODS = ["get", "head", "post"]


class BadFieldStatusMixin:
    """A bad field is a 422 here, as on every other page."""

    http_method_names = METHODS

    def form_invalid(self, form: BaseForm) -> HttpResponse:
        view = cast("FormView[BaseForm]", self)
        if cast(HtmxRequest, view.request).htmx:
            raise BadField(" ".join(str(text) for field in form.errors.values() for text in field))
        return view.render_to_response(view.get_context_data(form=form), status=BadField.status)


class SignUp(BadFieldStatusMixin, allauth.SignupView):  # type: ignore[misc]
    def get_initial(self) -> dict[str, Any]:
        guest = visitor(self.request).guest
        if guest is None:
            return {}
        mailbox = addresses.mailbox_of(guest)
        username = "_".join(names.chosen(guest.name).split())
        return {"username": username, "email": mailbox.asked_address or mailbox.address}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        visitor(request).check_not_suspended()
        limits.SIGN_UPS.spend(site_limits.address(request))
        return super().post(request, *args, **kwargs)

    def form_invalid(self, form: BaseForm) -> Any:
        """A guest who has just made this account, but never got the answer, is logged in to it."""
        username, password = (form[name].value() or "" for name in ("username", "password1"))
        has_merged = guest_is_gone(self.request.COOKIES.get(GUEST_COOKIE, ""))
        if has_merged and usernames.find(username):
            user = authenticate(self.request, username=username, password=password)
            if user:
                return perform_login(self.request, user, redirect_url=self.get_next_url())
        return super().form_invalid(form)

    def form_valid(self, form: BaseForm) -> Any:
        one_seat = visitor(self.request).locked_out == "one-seat"
        if one_seat and not ticked(self.request.POST.get("without_game")):
            form.add_error(
                None, _("An account made here would not have the games that you play as a guest.")
            )
            return self.form_invalid(form)
        try:
            return super().form_valid(form)
        except IntegrityError:
            if self.request.user.is_authenticated:
                raise
            form.add_error("username", usernames.taken())  # while the password was being hashed
            return self.form_invalid(form)


class LogIn(BadFieldStatusMixin, allauth.LoginView):  # type: ignore[misc]
    def form_valid(self, form: LoginForm) -> Any:
        guests.note_answer(self.request, form.user)
        return super().form_valid(form)


class ChangePassword(BadFieldStatusMixin, allauth.PasswordChangeView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        limits.spend_guess(request, cast(User, request.user))
        return super().post(request, *args, **kwargs)


class AskForReset(BadFieldStatusMixin, allauth.PasswordResetView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        limits.RESETS.spend(site_limits.address(request))
        return super().post(request, *args, **kwargs)


class ResetPassword(BadFieldStatusMixin, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    """Opening the link changes nothing, and a dead one is a 404 that says what to do."""

    def logout(self) -> None:
        """allauth would log out any other account as soon as the link is opened."""

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> Any:
        if context.get("token_fail"):
            kwargs["status"] = 404
        return super().render_to_response(context, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # The link's key moves to the session, so the page that it leads to opens nowhere else.
        return {**super().get_context_data(**kwargs), "key_is_missing": not self.key}


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("password")
@login_required
def confirm_password(request: HttpRequest) -> HttpResponse:
    way_back = get_next_redirect_url(request) or reverse("me")
    page = partial(render, request, "accounts/confirm_password.html")
    if request.method != "POST" and recent_login.password_needed(request):
        return page({"next": way_back})
    try:
        recent_login.require(request)
    except BadField as refusal:
        return refused(request, refusal, partial(page, {"next": way_back, "refusal": refusal}))
    return HttpResponseRedirect(way_back)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters("password")
def delete_account(request: HttpRequest) -> HttpResponse:
    suspended = visitor(request).barred
    user = suspended.user if suspended else request.user
    if not isinstance(user, User):
        return redirect_to_login(request.get_full_path())
    player = suspended or visitor(request).player
    form = DeleteAccountForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_bound:
        limits.spend_guess(request, user)
    if not form.is_valid():
        open_seats = Seat.objects.filter(player__user=user, finished_at=None)
        context = {
            "form": form,
            "open_games": open_seats.values("game").distinct().count(),
            "last_owner": is_last_owner(user),
        }
        status = BadField.status if form.is_bound else 200
        return render(request, "accounts/delete.html", context, status=status)
    with writing():
        if is_last_owner(user, lock=True):
            raise LastOwner
        if player:
            players.erase(player)
        if suspended:
            suspension.ban_name(suspended, user.username)
        User.objects.filter(pk=user.pk).delete()
    logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("home")
