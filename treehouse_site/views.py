"""The health check, and the page for a full disk, a lost database or a fault in the code."""

import sys
from contextlib import suppress

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.refusals import Refusal
from games.web.api.errors import answer
from games.web.errors import refused, with_status
from treehouse_site.server import failures, schema


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT app, name FROM django_migrations")
            applied = cursor.fetchall()
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    # A newer instance may have migrated the database since this one started.
    if not schema.known_migrations().issuperset(applied):
        return HttpResponse(f"{schema.NEWER}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


class Unavailable(Refusal):
    status, code = 503, "unavailable"
    message = _("The site cannot save or read games just now. Please try again in a minute.")

    @property
    def headers(self) -> dict[str, str]:
        # No longer than the grace that clocks get after an outage.
        return {"Retry-After": "2", "Cache-Control": "no-store"}


class Fault(Refusal):
    status, code = 500, "server-error"
    message = _("The fault is on our side. Please try again in a moment.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which unlike a middleware also sees failures in other middleware."""
    error = sys.exception()
    refusal = Unavailable() if error and failures.explain(error) else Fault()
    if request.path.startswith("/api/"):
        return answer(refusal)
    if isinstance(refusal, Fault):
        return defaults.server_error(request)
    with suppress(Error):  # A whole page asks the database who is looking at it.
        return refused(request, refusal)
    return with_status(HttpResponse(str(refusal), "text/plain; charset=utf-8"), refusal)
