"""The service worker, which shows push messages and the page for when there is no signal."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe


@require_safe
def script(request: HttpRequest) -> HttpResponse:
    """Not a static file: its address must never change, and sets which pages it may reach.

    The page is part of it, so a browser installs it anew when the language or a file changes.
    """
    style, own_script = static("web/css/all.css"), static("notify/js/offline.js")
    page = render_to_string("notify/offline.html", {"style": style, "script": own_script})
    context = {"offline": json.dumps({"page": page, "files": [style, own_script]})}
    return render(request, "notify/sw.js", context, "text/javascript; charset=utf-8")
