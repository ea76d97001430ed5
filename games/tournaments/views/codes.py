"""Where a typed code leads: to a tournament, or to an invitation."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.club.models import Invitation
from games.models import Status
from games.models.transactions import writing
from games.refusals import Refusal
from games.tournaments.models import Tournament
from games.web import join_codes, limits, site
from games.web.errors import with_status
from games.web.forms import RawTextField, cleaned_or_refused

# By address, which a whole class shares.
WRONG_CODES = limits.Limit("wrong-join-codes", 100, timedelta(minutes=10))


class NoSuchCode(Refusal):
    status, code = 404, "no-such-code"
    message = _("That code does not work. Check each letter. A code ends when its event is over.")


class CodeForm(forms.Form):
    code = RawTextField()


@require_safe
@never_cache
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    typed = code or cleaned_or_refused(CodeForm(request.GET))["code"]
    if not typed:
        return render(request, "tournaments/join.html")
    code = join_codes.as_stored(typed)
    is_stranger = site.current().members_only and not request.user.is_authenticated
    try:
        with writing():
            # Counted first, so that past the limit a right guess looks like a wrong one.
            WRONG_CODES.spend(limits.address(request))
            found = _find(code, is_stranger)
            transaction.set_rollback(found is not None)
        if found:
            return redirect(found)
        if not is_stranger or len(code) == join_codes.INVITATION_LENGTH:
            raise NoSuchCode
    except Refusal as refusal:
        context = {"typed": code[:20], "refusal": refusal}
        return with_status(render(request, "tournaments/join.html", context), refusal)
    messages.info(
        request, _("That is not the code of an invitation. Check it, or log in to go on.")
    )
    return redirect_to_login(request.get_full_path())


def _find(code: str, is_stranger: bool) -> Invitation | Tournament | None:
    """A stranger to a site for members does not learn whether a tournament has the code."""
    if len(code) == join_codes.INVITATION_LENGTH:
        return Invitation.objects.usable().filter(code=code).first()
    if is_stranger:
        return None
    return Tournament.objects.exclude(status=Status.FINISHED).filter(code=code).first()
