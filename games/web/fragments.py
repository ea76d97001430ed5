"""Marking an answer as a live fragment, which the server pushes to open pages: see docs/live.md."""

from django.http import HttpResponse
from django.utils.translation import get_language

VERSION_HEADER = "Live-Version"
AUDIENCE_HEADER = "Live-Audience"


def mark_live(response: HttpResponse, version: object, audience: str = "") -> HttpResponse:
    """The view must answer 204, marked likewise, while `?version=` is still its version.

    Give an `audience` only if everyone in it, reading this language, would get these very bytes.
    The fragment is then drawn once for all of them.
    """
    response[VERSION_HEADER] = str(version)
    if audience:
        response[AUDIENCE_HEADER] = f"{audience}-{get_language()}"
    return response
