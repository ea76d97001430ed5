from collections.abc import Callable
from functools import partial, wraps

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from games.accounts.addresses import NoMail
from games.web import site
from games.web.errors import refused

View = Callable[[HttpRequest], HttpResponseBase]


def reset_needs_mail(view: View) -> View:
    """On a site that sends no mail, say whom to ask in place of this page of the password reset."""

    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponseBase:
        if site.current().sends_mail:
            return view(request)
        page: Callable[[], HttpResponse] = partial(render, request, "accounts/no_reset.html")
        return page() if request.method in ("GET", "HEAD") else refused(request, NoMail(), page)

    return wrapper
