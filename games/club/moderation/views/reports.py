from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.club.moderation.forms import HandleReportForm, ReportListForm
from games.club.moderation.reports import visible_to
from games.refusals import Conflict, Refusal
from games.social import reports
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.http import page_of
from games.web.staff import acting_user, staff_only

REPORTS_A_PAGE = 10


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def report_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = HandleReportForm(request.POST)
    try:
        _handle(request, form)
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, form, refusal))
    return redirect("desk-reports")


def _handle(request: HttpRequest, form: HandleReportForm) -> None:
    decision = form.decision(acting_user(request))
    chosen = visible_to(decision.by).filter(pk=form.cleaned_data["report"])
    report = chosen.first()
    if report is None:
        raise Conflict(_("That report is gone, with the account that it was about."))
    if form.cleaned_data["act"] == "reopen":
        reports.reopen(chosen, *decision)
        messages.success(request, _("The report is open again."))
        if report.kind == report.Kind.MESSAGE and not report.message_id:
            messages.info(request, _("Its message was removed, and cannot come back."))
    else:
        reports.close(chosen, *decision, remove_messages=form.cleaned_data["act"] == "remove")
        messages.success(request, _("The report is closed."))


def _page(
    request: HttpRequest, form: HandleReportForm | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    closed = cleaned_or_refused(ReportListForm(request.GET))["closed"]
    found = visible_to(acting_user(request)).filter(handled=closed)
    page = page_of(request, found.order_by("-pk" if closed else "pk"), REPORTS_A_PAGE)
    context = {
        "closed": closed,
        "page": page,
        "reports": [(report, reports.said_before(report)) for report in page],
        "sent": form.data if form else {},
        "sent_for": form.cleaned_data.get("report") if form else None,
        "refusal": refusal,
    }
    return render(request, "club/moderation/reports.html", context)
