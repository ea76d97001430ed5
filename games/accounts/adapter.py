import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn
from urllib.parse import urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.accounts import addresses, guests, limits, logins, usernames
from games.accounts.backend import SUSPENDED_ACCOUNT
from games.models import Player
from games.models.transactions import writing
from games.play import history
from games.refusals import RateLimited, Suspended
from games.web import links
from games.web.identity import visitor

if TYPE_CHECKING:
    from games.accounts.forms import SignupForm

_SHORT_PATH = re.compile(r"/[\w/?=%-]{0,60}")
_NO_MATCH = _("That name and password do not match an account. Check both, and try again.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _NO_MATCH,
        "username_password_mismatch": _NO_MATCH,
        "enter_current_password": _("That is not your current password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return usernames.clean_new(username)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        if user := vars(request).get(SUSPENDED_ACCOUNT):
            raise ValidationError(str(_suspended(user)))

    def respond_user_inactive(self, request: HttpRequest, user: User) -> NoReturn:
        raise _suspended(user)

    def get_login_stages(self) -> list[str]:
        ours = {
            "allauth.mfa.stages.AuthenticateStage": (
                "games.accounts.second_step.stage.SecondStepStage"
            )
        }
        return [ours.get(stage, stage) for stage in super().get_login_stages()]

    def login(self, request: HttpRequest, user: User) -> None:
        if not user.is_active:  # It may have been suspended while it waited for its second step.
            self.respond_user_inactive(request, user)
        super().login(request, user)

    def post_login(
        self, request: HttpRequest, user: User, *, redirect_url: str | None, **kwargs: Any
    ) -> HttpResponse:
        """Every way of logging in ends here, so here the guest's games are settled."""
        answer = guests.noted_answer(request, user)
        request.session.pop(guests.SESSION_KEY, None)
        if answer:
            guests.hand_over(request, user)
            visitor(request).forget_guest()
        elif answer is None:
            way_back = redirect_url or get_next_redirect_url(request)
            redirect_url = reverse("guest-games", query={"next": way_back} if way_back else None)
        response: HttpResponse = super().post_login(
            request, user, redirect_url=redirect_url, **kwargs
        )
        return response

    def save_user(
        self, request: HttpRequest, user: User, form: "SignupForm", commit: bool = True
    ) -> User:
        super().save_user(request, user, form, commit=False)  # slow, so outside the transaction
        # One transaction, so that whoever finds the name taken also finds the guest merged.
        with writing():
            user.save()
            usernames.reserve_lookalikes(user)
            guests.player_of(user)
            guests.note_answer(request, user)
            if guests.noted_answer(request, user):
                guests.hand_over(request, user)
            form.on_account_stored(request, user)
            if form.address:
                addresses.give(guests.player_of(user), form.address)
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # A refusal would tell the sender that the address has an account.
        with suppress(RateLimited):
            limits.MAILS.spend(email.lower())
            super().send_mail(template_prefix, email, context)

    def get_reset_password_from_key_url(self, key: str) -> str:
        # allauth builds the link from the Host header, which whoever asks for the mail can choose.
        url = f"{links.origin()}{urlsplit(super().get_reset_password_from_key_url(key)).path}"
        way_back = get_next_redirect_url(self.request) if self.request else None
        # Only a short path: anyone can ask for this mail, and must not put a message in it.
        if way_back and _SHORT_PATH.fullmatch(way_back):
            return f"{url}?{urlencode({'next': way_back})}"
        return url

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        """Back to the player's one open game, or to the list of them if there are more."""
        current = history.current(visitor(request).player, limit=2)
        if not current:
            return str(super().get_login_redirect_url(request))
        return reverse("history") if len(current) > 1 else current[0].get_absolute_url()

    get_signup_redirect_url = get_login_redirect_url

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("me")

    def get_client_ip(self, request: HttpRequest) -> str:
        return logins.NO_ADDRESS

    def is_ajax(self, request: HttpRequest) -> bool:
        """The account pages have no JSON form."""
        return False


def _suspended(user: User) -> Suspended:
    reasons = Player.objects.filter(user=user).values_list("bar_reason", flat=True)
    return Suspended(reasons.first() or "")
