"""The page that says whether the site is well, and its buttons."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts import addresses
from games.accounts.forms import AddressForm
from games.club import activity, health, troubled_mail
from games.refusals import BadField, Refusal
from games.web import site
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.http import page_of
from games.web.lanes import STUDY, runs_in
from games.web.staff import acting_user, owner_only

MAILS_A_PAGE = 20


@runs_in(STUDY)
@owner_only
@require_safe
@never_cache
def health_page(request: HttpRequest) -> HttpResponse:
    address = addresses.confirmed(acting_user(request)) or site.current().contact
    return _page(request, AddressForm(initial={"email": address}))


@runs_in(STUDY)
@owner_only
@require_POST
def send_test_mail(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request.POST)
    try:
        troubled_mail.send_test(acting_user(request), cleaned_or_refused(form)["email"])
    except BadField as refusal:
        return refused(request, refusal, partial(_page, request, form, refusal))
    if health.has_mail_server():
        text = _(
            "The test mail is on its way. If it does not come, open this page again to see why."
        )
        messages.success(request, text)
    else:
        text = _("There is no mail server, so the test mail is only printed in the site’s output.")
        messages.warning(request, text)
    return redirect("desk-health")


@runs_in(STUDY)
@owner_only
@require_POST
def retry_mail(request: HttpRequest, number: int) -> HttpResponse:
    troubled_mail.retry(acting_user(request), number)
    messages.success(request, _("That mail is being tried again."))
    return redirect("desk-health")


@runs_in(STUDY)
@owner_only
@require_POST
def dismiss_mail(request: HttpRequest, number: int) -> HttpResponse:
    troubled_mail.dismiss(acting_user(request), number)
    return redirect("desk-health")


def _page(request: HttpRequest, form: AddressForm, refusal: Refusal | None = None) -> HttpResponse:
    page = page_of(request, troubled_mail.unsent(), MAILS_A_PAGE)
    findings = [*health.of_machine(), *health.of_mail(), *health.of_set_up(request)]
    context = {
        "findings": sorted(findings, key=lambda finding: finding.level, reverse=True),
        "page": page,
        "mails": [troubled_mail.describe(delivery) for delivery in page],
        "form": form,
        "days": activity.by_day(timezone.now().date()),
        "refusal": refusal,
    }
    return render(request, "club/health.html", context)
