"""Where an invitation's link leads."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts.views.login import SignUp
from games.club import invitations, privacy_page
from games.club.forms import InvitedSignupForm
from games.club.invitations import DeadInvitation
from games.club.models import Invitation
from games.models import Player
from games.web.errors import refused
from games.web.lanes import PASSWORDS, runs_in
from games.web.staff import acting_user, is_owner


class InvitedSignUp(SignUp):
    template_name = "club/invitation.html"
    invitation: Invitation | None = None

    def get_form_class(self) -> type[InvitedSignupForm]:
        return InvitedSignupForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "key": self.kwargs["key"]}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super().get_context_data(**kwargs),
            **privacy_page.context(),
            "invitation": self.invitation,
            "had_guests": Player.objects.filter(user=None).exists(),
        }

    def get_success_url(self) -> Any:
        for_owner = self.invitation and self.invitation.makes_owner
        return reverse("desk") if for_owner else super().get_success_url()


@runs_in(PASSWORDS, "POST")
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def accept(request: HttpRequest, key: str) -> HttpResponse:
    try:
        if request.user.is_authenticated:
            return _while_logged_in(request, key)
        sign_up = InvitedSignUp.as_view(invitation=invitations.find_usable(key))
        response: HttpResponse = sign_up(request, key=key)
        return response
    except DeadInvitation as refusal:
        context = {"reason": str(refusal)}
        return refused(request, refusal, lambda: render(request, "club/dead_link.html", context))


def _while_logged_in(request: HttpRequest, key: str) -> HttpResponse:
    """An account needs no invitation, but can become the first owner."""
    if not Invitation.objects.filter(key=key, makes_owner=True).exists():
        if request.method == "POST":
            return redirect("home")
        return render(request, "club/already_member.html")
    if is_owner(request.user):
        return redirect("desk")
    invitations.find_usable(key)
    if request.method != "POST":
        return render(request, "club/become_owner.html")
    invitations.spend(key, acting_user(request))
    messages.success(request, _("You are now the owner of this site."))
    return redirect("desk")
