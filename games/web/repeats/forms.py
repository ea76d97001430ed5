"""Repeated forms. Each rendering of a page gives its forms a new hidden field, `once`."""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.refusals import Conflict, Refusal
from games.web.http import HtmxRequest
from games.web.identity import GUEST_COOKIE
from games.web.repeats.receipts import Answer, ReceiptKey

V = TypeVar("V", bound=Callable[..., object])

FIELD = "once"
# A script may fill these in anew for a second try.
VARYING_FIELDS = ("csrfmiddlewaretoken", "nonce")
# How long a repeat waits for the first answer. Pages give up after 15 seconds.
WAIT_SECONDS, POLL_SECONDS = 10, 0.05
# A request that has had no answer for this long was cut off by a crash.
ABANDONED_AFTER = timedelta(minutes=1)

_own_handling: set[object] = set()


class StillRunning(Conflict):
    code = "still-running"
    message = _("You have already sent that, and it is still being done. Try again in a moment.")


class Interrupted(Conflict):
    code = "interrupted"
    message = _(
        "The site was interrupted while doing that. Check whether it was done, "
        "and if it was not, send it again."
    )


def handles_repeats(view: V) -> V:
    """Mark a view that recognises a repeat by itself, and is too busy to store receipts."""
    _own_handling.add(view)
    return view


def is_marked(request: HttpRequest) -> bool:
    """Whether a form came with its hidden field. A program that leaves it out means each POST."""
    return request.method == "POST" and bool(request.POST.get(FIELD))


def needs_receipt(request: HttpRequest) -> bool:
    if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return False
    try:
        view = resolve(request.path_info).func
    except Resolver404:
        return False
    # A view that needs no CSRF token is for programs, and may want to read the body itself.
    if view in _own_handling or getattr(view, "csrf_exempt", False):
        return False
    return is_marked(request)


def answer_once(
    request: HttpRequest, get_response: Callable[[HttpRequest], HttpResponse]
) -> HttpResponse | type[Refusal]:
    """Run the view, or give the answer that it gave before, or say why neither can be done.

    The view runs outside the claim's transaction, as it may be slow: hashing a password, say.
    """
    key, give_up_at = _key(request), time.monotonic() + WAIT_SECONDS
    while earlier := key.claim():
        if earlier.answer:
            answer = key.read(earlier)
            if _browser(request) in (answer.asked_as, answer.leaves_as):
                return answer.response()
            key.release(earlier)  # Someone else uses this browser now, so it is a new request.
        elif earlier.created_at < timezone.now() - ABANDONED_AFTER:
            key.release(earlier)
            return Interrupted
        elif not _wait_for_answer(key, give_up_at):
            return StillRunning
    response = get_response(request)
    if response.status_code < 400 and not response.streaming:
        key.store(Answer.of(response, _browser(request), _browser(request, response)))
    else:
        key.release()  # A refusal changed nothing, and its cause may pass.
    return response


def _wait_for_answer(key: ReceiptKey, give_up_at: float) -> bool:
    while key.is_running():
        if time.monotonic() >= give_up_at:
            return False
        time.sleep(POLL_SECONDS)
    return True


def _key(request: HttpRequest) -> ReceiptKey:
    fields = sorted(item for item in request.POST.lists() if item[0] not in VARYING_FIELDS)
    files = []
    for _name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append(hashlib.sha256(upload.read()).hexdigest())
            upload.seek(0)
    from_htmx = bool(cast(HtmxRequest, request).htmx)
    return ReceiptKey("form", request.get_full_path(), from_htmx, fields, files)


def _browser(request: HttpRequest, response: HttpResponse | None = None) -> list[str]:
    """The cookies that say who a browser is: now or, given a response, once it has arrived.

    A stored answer goes only to that browser. Or else another site could post a form that its
    owner had already sent, and so log a visitor in to the owner's account.
    """
    changed = {name: cookie.value for name, cookie in response.cookies.items()} if response else {}
    cookies = request.COOKIES | changed
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME, GUEST_COOKIE)
    return [cookies.get(name, "") for name in names]
