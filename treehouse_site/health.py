"""`/healthz`, for load balancers and monitors."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from treehouse_site import schema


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
