"""The owner's forms for the site's name, logo, access and chat, and the public things they feed."""

from functools import partial

from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.club import identity, privacy_page
from games.club.forms import AccessForm, ChatForm, IdentityForm
from games.club.models import LogoPicture
from games.refusals import BadField, Refusal, TooLarge
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.http import whole_number
from games.web.lanes import IMPORTS, runs_in
from games.web.staff import acting_user, owner_only

YEAR_SECONDS = 365 * 24 * 60 * 60


@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form, seen = IdentityForm(request.POST), whole_number(request.POST.get("revision"))
    if not form.is_valid():
        return refused(request, BadField(), partial(_page, request, BadField(), form, seen))
    was_named = bool(identity.stored().name)
    try:
        identity.set_texts(acting_user(request), form.cleaned_data, seen)
    except identity.ChangedMeanwhile as refusal:
        return refused(request, refusal, partial(_page, request, refusal, form))
    messages.success(request, _("Saved. Everyone sees it now."))
    return redirect("desk-site" if was_named else "desk")  # Back to the checklist, the first time.


@runs_in(IMPORTS, "POST")
@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def set_logo(request: HttpRequest) -> HttpResponse:
    def page(refusal: Refusal | None = None) -> HttpResponse:
        context = {
            "refusal": refusal,
            "limit": settings.LOGO_LIMIT,
            "megabytes": settings.LOGO_LIMIT // 1024**2,
            "too_large": TooLarge.past(settings.LOGO_LIMIT),
        }
        return render(request, "club/logo.html", context)

    if request.method != "POST":
        return page()
    from games.club import logo  # Here, so that only the process that needs it loads Pillow.

    upload = request.FILES.get("logo")
    try:
        if not isinstance(upload, UploadedFile) or not upload.size:
            raise BadField(_("Choose a picture first."))
        if upload.size > settings.LOGO_LIMIT:
            raise TooLarge.past(settings.LOGO_LIMIT)
        identity.set_logo(acting_user(request), logo.variants(upload.read()))
    except (BadField, TooLarge) as refusal:
        return refused(request, refusal, partial(page, refusal))
    messages.success(request, _("Saved. Everyone sees it now."))
    return redirect("desk-site")


@owner_only
@require_POST
def remove_logo(request: HttpRequest) -> HttpResponse:
    identity.set_logo(acting_user(request), {})
    messages.success(request, _("The logo is removed."))
    return redirect("desk-site")


@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def set_access(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "club/access.html", {"access_at_start": settings.ACCESS_AT_START})
    members_only = cleaned_or_refused(AccessForm(request.POST))["access"] == "members"
    identity.choose_access(acting_user(request), members_only)
    if members_only:
        messages.success(request, _("The site is for members only. New people need an invitation."))
    else:
        messages.success(request, _("The site is open to everyone."))
    return redirect("desk")


@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def set_chat(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "club/chat.html")
    chat_off = cleaned_or_refused(ChatForm(request.POST))["chat"] == "off"
    identity.set_chat_off(acting_user(request), chat_off)
    messages.success(request, _("Chat is off.") if chat_off else _("Chat is on."))
    return redirect("desk")


@require_safe
@cache_control(max_age=YEAR_SECONDS, immutable=True)
def logo_picture(request: HttpRequest, digest: str, variant: str) -> HttpResponse:
    picture = get_object_or_404(LogoPicture, digest=digest, variant=variant)
    return HttpResponse(bytes(picture.png), content_type="image/png")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "club/privacy.html", privacy_page.context())


def _page(
    request: HttpRequest,
    refusal: Refusal | None = None,
    form: IdentityForm | None = None,
    revision: int | None = None,
) -> HttpResponse:
    stored = identity.stored()
    context = {
        "form": form or IdentityForm(initial=model_to_dict(stored)),
        "revision": stored.revision if revision is None else revision,
        "refusal": refusal,
    }
    return render(request, "club/site.html", context)
