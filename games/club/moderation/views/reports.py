from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.club.moderation.acts import Decision
from games.club.moderation.reports import visible_to
from games.refusals import BadField, Conflict, Refusal
from games.social import reports
from games.web.errors import refused
from games.web.http import page_of, ticked, whole_number
from games.web.staff import acting_user, staff_only

REPORTS_A_PAGE = 10


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def report_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    try:
        _act(request)
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, refusal))
    return redirect("desk-reports")


def _act(request: HttpRequest) -> None:
    form, user = request.POST, acting_user(request)
    chosen = visible_to(user).filter(pk=whole_number(form.get("report")) or 0)
    report = chosen.first()
    if report is None:
        raise Conflict(_("That report is gone, with the account that it was about."))
    decision, act = Decision.of(user, form.get("why", "")), form.get("act")
    if act in ("close", "remove"):
        reports.close(chosen, *decision, remove_messages=act == "remove")
        messages.success(request, _("The report is closed."))
    elif act == "reopen":
        reports.reopen(chosen, *decision)
        messages.success(request, _("The report is open again."))
        if report.kind == report.Kind.MESSAGE and not report.message_id:
            messages.info(request, _("Its message was removed, and cannot come back."))
    else:
        raise BadField


def _page(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    closed = ticked(request.GET.get("closed"))
    found = visible_to(acting_user(request)).filter(handled=closed)
    page = page_of(request, found.order_by("-pk" if closed else "pk"), REPORTS_A_PAGE)
    context = {
        "closed": closed,
        "page": page,
        "reports": [(report, reports.said_before(report)) for report in page],
        "sent_for": whole_number(request.POST.get("report")),
        "refusal": refusal,
    }
    return render(request, "club/moderation/reports.html", context)
