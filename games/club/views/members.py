"""The list of members, and each one's role and forgotten password."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games.accounts import addresses, recent_login, usernames
from games.club import password_links, roles
from games.club.forms import PasswordLinkForm, RoleForm, SearchForm
from games.models import Player
from games.refusals import BadField, Conflict
from games.web import links
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.http import page_of
from games.web.lanes import PASSWORDS, runs_in
from games.web.staff import acting_user, is_owner, owner_only, staff_only

MEMBERS_A_PAGE = 50
# Carries a password link's key across a redirect. The session would put it in the database.
KEY_COOKIE, KEY_COOKIE_SECONDS = "password_link", 60


@staff_only
@require_safe
def member_list(request: HttpRequest) -> HttpResponse:
    search = SearchForm(request.GET)
    users = User.objects.order_by("-is_staff", "folded_username__text", "pk")
    if search.sought:
        users = users.filter(folded_username__text__contains=usernames.fold(search.sought))
    page = page_of(request, users, MEMBERS_A_PAGE)
    context = {
        "page": page,
        "sought": search.sought,
        "refusal": search.refusal,
        "rows": [(user, roles.role_of(user)) for user in page],
    }
    status = BadField.status if search.errors else 200
    return render(request, "club/members.html", context, status=status)


@staff_only
@require_safe
@never_cache
def member_page(request: HttpRequest, number: int) -> HttpResponse:
    return _page(request, get_object_or_404(User, pk=number))


@runs_in(PASSWORDS, "POST")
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
        return refused(request, refusal, partial(_page, request, user, form=form, refusal=refusal))
    messages.success(request, _("The role is saved."))
    has_left_staff = user == request.user and form.cleaned_data["role"] == roles.Role.MEMBER
    return redirect("home") if has_left_staff else redirect("desk-member", number)


@runs_in(PASSWORDS, "POST")
@staff_only
@require_POST
@sensitive_post_parameters("password")
def make_password_link(request: HttpRequest, number: int) -> HttpResponse:
    user, form = get_object_or_404(User, pk=number), PasswordLinkForm(request.POST)
    try:
        why = cleaned_or_refused(form)["why"]
        recent_login.require(request)
        key = password_links.make_key(acting_user(request), user, why)
    except (BadField, Conflict) as refusal:
        page = partial(_page, request, user, link_form=form, refusal=refusal)
        return refused(request, refusal, page)
    response = redirect("desk-member", number)
    response.set_cookie(
        KEY_COOKIE,
        key,
        max_age=KEY_COOKIE_SECONDS,
        path=response["Location"],
        secure=request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return response


def _page(request: HttpRequest, user: User, **sent: object) -> HttpResponse:
    """`sent` has a form that was refused, and the refusal."""
    for_owner, role = is_owner(request.user), roles.role_of(user)
    may_help = password_links.may_help(acting_user(request), user)
    path = password_links.path_for(user, request.COOKIES.get(KEY_COOKIE, "")) if may_help else ""
    context = {
        "member": user,
        "player": Player.objects.filter(user=user).first(),
        "role": role,
        "address": addresses.confirmed(user) if for_owner else "",
        "form": RoleForm(initial={"role": role.value}),
        "may_help": may_help,
        "link_form": PasswordLinkForm(),
        "password_link": path and links.absolute(request, path),
        "password_needed": recent_login.password_needed(request),
    }
    return render(request, "club/member.html", context | sent)
