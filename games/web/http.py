"""Reading what a request says."""

import re
from typing import TypeVar
from urllib.parse import urlsplit

from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,30}")
MAX_PAGE = 1_000_000

M = TypeVar("M", bound=Model)


class HtmxRequest(HttpRequest):
    """The annotation for a request whose `htmx` attribute is read. `HtmxMiddleware` sets it."""

    htmx: HtmxDetails


def whole_number(text: str | None) -> int | None:
    return int(text) if text and _WHOLE_NUMBER.fullmatch(text) else None


def page_number(request: HttpRequest) -> int:
    number = whole_number(request.GET.get("page") or "1")
    if number is None or not 1 <= number <= MAX_PAGE:
        raise Http404
    return number


def page_of(request: HttpRequest, rows: QuerySet[M], size: int) -> "Page[M]":
    try:
        return Paginator(rows, size).page(page_number(request))
    except EmptyPage:
        raise Http404 from None


def ticked(text: str | None) -> bool:
    return (text or "").lower() not in ("", "0", "false", "off", "no")


def referring_page(request: HttpRequest) -> str:
    """The path and query of the page on this site that made the request, or ""."""
    referer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referer, {request.get_host()}):
        return ""
    path = urlsplit(referer)._replace(scheme="", netloc="").geturl()
    return path if url_has_allowed_host_and_scheme(path, None) else ""
