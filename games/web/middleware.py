import re
from collections.abc import Callable
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.record import Cause
from games.refusals import Refusal, TooLarge
from games.web import links, site
from games.web.api.errors import answer
from games.web.errors import Busy, refused
from games.web.http import HtmxRequest, referring_page
from games.web.identity import visitor
from games.web.repeats import forms

_ASKS_FOR_ENGLISH = re.compile(r"(^|,)\s*en\b", re.IGNORECASE)


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class PunctuationMiddleware(Middleware):
    """Redirects a link that has the end of a sentence stuck to it."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD") and (path := links.mended(request.path_info)):
            query = request.META.get("QUERY_STRING", "")
            return HttpResponseRedirect(escape_uri_path(path) + (query and f"?{query}"))
        return self.get_response(request)


class RepeatMiddleware(Middleware):
    """Makes a form that is sent twice act once. It stands outside all that sets a cookie."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not forms.needs_receipt(request):
            return self.get_response(request)
        outcome = forms.answer_once(request, self.get_response)
        if not isinstance(outcome, type):
            return outcome
        # A refusal's page needs the language and the player, which inner middleware find.
        vars(request)["refuse_with"] = outcome
        return self.get_response(request)


class LanguageMiddleware(LocaleMiddleware):
    """Django's own falls back on English. This falls back on the language that the owner chose."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        fell_back = (
            request.LANGUAGE_CODE == settings.LANGUAGE_CODE
            and request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) != settings.LANGUAGE_CODE
            and not _ASKS_FOR_ENGLISH.search(request.headers.get("Accept-Language", ""))
        )
        # Programs ask for no language, and expect English.
        if fell_back and not request.path_info.startswith("/api/"):
            request.LANGUAGE_CODE = site.current().language or settings.LANGUAGE_CODE
            translation.activate(request.LANGUAGE_CODE)


class PlayerMiddleware(Middleware):
    """Keeps a guest's cookies, and keeps personal pages out of shared caches."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        browser = visitor(request)
        response = self.get_response(request)
        browser.write_cookies(response)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response


class FragmentMiddleware(Middleware):
    """htmx gets fragments where a browser gets pages and redirects."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Or the back button could show a cached fragment in place of its page.
        patch_vary_headers(response, ["HX-Request"])
        if cast(HtmxRequest, request).htmx and response.status_code == 302:
            response.status_code, url = 200, response["Location"]
            del response["Location"]
            response["HX-Redirect"] = url
            response.content = format_html('<a href="{0}">{0}</a>', url)
        return response


class RefusalMiddleware(Middleware):
    """Shows a refusal that the view had no better page for."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refusal := _refusal_by_the_front(request):
            if request.path.startswith("/api/"):
                return answer(refusal)
            form_page = referring_page(request) if request.method == "POST" else ""
            context = {"refusal": refusal, "form_page": form_page}
            return refused(
                request, refusal, lambda: render(request, "web/stale_form.html", context)
            )
        if kind := vars(request).get("refuse_with"):
            return refused(request, kind())
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return refused(request, exception) if isinstance(exception, Refusal) else None


def _refusal_by_the_front(request: HttpRequest) -> Refusal | None:
    """The front passes such a request on without its body, to be refused in the right language."""
    scope = request.META.get("asgi.scope", ())
    if "too_large" in scope:
        return _too_large(request.path)
    return Busy() if "busy" in scope else None


def _too_large(path: str) -> TooLarge:
    if path == reverse("import"):
        return TooLarge(_(Cause.TOO_BIG.value))
    limit = settings.BODY_LIMITS_BY_PATH.get(path)
    return TooLarge.past(limit) if limit else TooLarge()
