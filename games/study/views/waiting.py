"""What a page does while the solver's table is still being built."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.study.stored import StillSolving
from games.web.http import is_htmx

View = Callable[..., HttpResponse]


def needs_the_solver(view: View) -> View:
    """While a table is being built, show a page that says so and reloads itself."""

    @require_safe
    @wraps(view)
    def view_or_wait(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except StillSolving as wait:
            if request.headers.get("HX-Target") == "table":
                return HttpResponseClientRedirect(request.get_full_path())
            template = "study/_solving.html" if is_htmx(request) else "study/solving.html"
            response = render(request, template, {"wait": wait})
            response["Refresh"] = wait.headers["Retry-After"]
            return response

    return view_or_wait
