"""The staff's list of invitations."""

from io import BytesIO

import segno
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.club import invitations
from games.club.forms import InvitationForm
from games.club.models import Invitation
from games.models import Player, Status
from games.refusals import BadField
from games.web import links, site
from games.web.http import page_of
from games.web.staff import acting_user, staff_only

INVITATIONS_A_PAGE = 30
GUESTS_NAMED = 30


def _invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(makes_owner=False).order_by("-pk")


@staff_only
@require_http_methods(["GET", "HEAD", "POST"])
def invitation_list(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        made = invitations.make(acting_user(request), **form.cleaned_data)
        return redirect("desk-invitation", made.pk)
    context = {
        "form": form,
        "page": page_of(request, _invitations(), INVITATIONS_A_PAGE),
        "guests": _guests_shut_out(),
    }
    status = BadField.status if form.is_bound else 200
    return render(request, "club/invitations.html", context, status=status)


@staff_only
@require_safe
@never_cache
def invitation_page(request: HttpRequest, number: int) -> HttpResponse:
    invitation = get_object_or_404(_invitations(), pk=number)
    context = {
        "invitation": invitation,
        "link": links.absolute(request, invitation.get_absolute_url()),
        "admissions": invitation.admissions.select_related("user").order_by("pk"),
    }
    return render(request, "club/invitation_page.html", context)


@staff_only
@require_safe
@never_cache
def qr_code(request: HttpRequest, number: int) -> HttpResponse:
    path, image = get_object_or_404(_invitations(), pk=number).get_absolute_url(), BytesIO()
    segno.make_qr(links.absolute(request, path)).save(image, "svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


@staff_only
@require_POST
def revoke(request: HttpRequest, number: int) -> HttpResponse:
    invitations.revoke(acting_user(request), get_object_or_404(_invitations(), pk=number))
    messages.success(request, _("That link no longer works."))
    return redirect("desk-invitation", number)


def _guests_shut_out() -> list[Player]:
    """Guests from before the site was closed, whose games wait until they are invited."""
    if not site.current().members_only:
        return []
    playing = Player.objects.filter(user=None, seats__game__status=Status.PLAYING)
    return list(playing.distinct().order_by("-pk")[:GUESTS_NAMED])
