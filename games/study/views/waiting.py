"""What a page does while the solver's table is still being built."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from games.study.stored import StillSolving
from games.web.http import HtmxRequest

View = Callable[..., HttpResponse]


def needs_the_solver(view: View) -> View:
    """While the solver's table is being built, answer a GET with a page that reloads itself."""

    @wraps(view)
    def view_or_wait(request: HtmxRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except StillSolving as wait:
            if request.method == "POST":
                raise
            if request.htmx.target == "table":
                return HttpResponseClientRedirect(request.get_full_path())
            template = "study/_solving.html" if request.htmx else "study/solving.html"
            response = render(request, template, {"wait": wait})
            response["Refresh"] = wait.headers["Retry-After"]
            return response

    return view_or_wait
