"""The owner's page for the mail server."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import addresses, recent_login
from games.club import identity, mail_setup
from games.club.forms import MailServerForm
from games.refusals import BadField, Refusal
from games.web import site
from games.web.errors import refused
from games.web.lanes import IMPORTS, runs_in
from games.web.staff import acting_user, owner_only


@runs_in(IMPORTS, "POST")
@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
@sensitive_variables()
def set_up(request: HttpRequest) -> HttpResponse:
    user, saved = acting_user(request), mail_setup.stored()
    form = MailServerForm(
        request.POST if request.method == "POST" else None,
        saved=saved,
        initial={"test_to": addresses.confirmed(user) or site.current().contact},
    )
    if not form.is_bound:
        return _page(request, form)
    try:
        mail_setup.check_may_change()
        # Whoever chooses the mail server can read every link that resets a password.
        recent_login.require(request)
        if not form.is_valid():
            raise BadField
        mail_setup.test_and_save(user, form.server(), form.cleaned_data["test_to"])
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, form, refusal))
    text = _("Saved. The mail server took a test mail for %(address)s: check that it arrives.")
    messages.success(request, text % {"address": form.cleaned_data["test_to"]})
    return redirect("desk")


@owner_only
@require_POST
def turn_off(request: HttpRequest) -> HttpResponse:
    mail_setup.check_may_change()
    mail_setup.turn_off(acting_user(request))
    messages.success(request, _("The site sends no mail."))
    return redirect("desk")


def _page(
    request: HttpRequest, form: MailServerForm, refusal: Refusal | None = None
) -> HttpResponse:
    context = {
        "form": form,
        "refusal": refusal,
        "set_on_the_server": mail_setup.SetOnTheServer.message,
        "is_unreadable": not form.saved and identity.stored().sealed_mail_server != "",
        "password_needed": recent_login.password_needed(request),
    }
    return render(request, "club/mail.html", context)
