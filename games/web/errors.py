from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_htmx.http import reswap, retarget
from django_htmx.middleware import HtmxDetails

from games.refusals import Forbidden, Refusal
from games.web.http import referring_page


class Busy(Refusal):
    status, code = 503, "unavailable"
    message = gettext_lazy("The site is too busy for that just now. Please try again in a moment.")

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": "5", "Cache-Control": "no-store"}


def refused(
    request: HttpRequest,
    refusal: Refusal,
    page: Callable[[], HttpResponse] | None = None,
) -> HttpResponse:
    """For htmx, the message for the page's alert. Else `page`, or one with only the message."""
    if HtmxDetails(request):  # Not `request.htmx`: an error can come before its middleware.
        response = render(request, "web/_refusal.html", {"refusal": refusal})
        reswap(retarget(response, "#alert"), "innerHTML")
    else:
        response = page() if page else render(request, "web/refused.html", {"refusal": refusal})
    return with_status(response, refusal)


def with_status(response: HttpResponse, refusal: Refusal) -> HttpResponse:
    response.status_code = refusal.status
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    refusal = Forbidden(_("That page was out of date, or cookies are blocked. Open it again."))
    context = {"refusal": refusal, "form_page": referring_page(request)}
    return refused(request, refusal, lambda: render(request, "web/stale_form.html", context))
