"""The list of members, and each one's role."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games import names
from games.accounts import addresses, recent_login, usernames
from games.club import roles
from games.club.forms import RoleForm
from games.models import Player
from games.refusals import BadField, Conflict, Refusal
from games.web.errors import refused
from games.web.http import page_of
from games.web.staff import acting_user, is_owner, owner_only, staff_only

MEMBERS_A_PAGE = 50


@staff_only
@require_safe
def member_list(request: HttpRequest) -> HttpResponse:
    sought = names.clean_line(request.GET.get("q", ""), names.MAX_LENGTH)
    users = User.objects.order_by("-is_staff", "folded_username__text", "pk")
    if sought:
        users = users.filter(folded_username__text__contains=usernames.fold(sought))
    page = page_of(request, users, MEMBERS_A_PAGE)
    context = {"page": page, "sought": sought, "rows": [(u, roles.role_of(u)) for u in page]}
    return render(request, "club/members.html", context)


@staff_only
@require_safe
def member_page(request: HttpRequest, number: int) -> HttpResponse:
    user = get_object_or_404(User, pk=number)
    return _page(request, user, RoleForm(initial={"role": roles.role_of(user).value}))


@owner_only
@require_POST
@sensitive_post_parameters("password")
def set_role(request: HttpRequest, number: int) -> HttpResponse:
    user, form = get_object_or_404(User, pk=number), RoleForm(request.POST)
    try:
        if not form.is_valid():
            raise BadField
        recent_login.require(request)
        roles.appoint(acting_user(request), user, **form.cleaned_data)
    except (BadField, Conflict) as refusal:
        return refused(request, refusal, partial(_page, request, user, form, refusal))
    messages.success(request, _("The role is saved."))
    has_left_staff = user == request.user and form.cleaned_data["role"] == roles.Role.MEMBER
    return redirect("home") if has_left_staff else redirect("desk-member", number)


def _page(
    request: HttpRequest, user: User, form: RoleForm, refusal: Refusal | None = None
) -> HttpResponse:
    player = Player.objects.filter(user=user).first()
    context = {
        "member": user,
        "player": player,
        "role": roles.role_of(user),
        "address": addresses.confirmed(user) if is_owner(request.user) else "",
        "form": form,
        "password_needed": recent_login.password_needed(request),
        "refusal": refusal,
    }
    return render(request, "club/member.html", context)
