"""Repeated API calls, recognised by their `Idempotency-Key` header."""

import hashlib
import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from games.models.transactions import writing
from games.refusals import BadField, Refusal
from games.web.api.errors import Unauthorized, answer
from games.web.api.tokens import bearer
from games.web.repeats.receipts import Answer, ReceiptKey

View = Callable[..., HttpResponse]

HEADER = "Idempotency-Key"
MAX_KEY_LENGTH = 255
OPENAPI_PARAMETER = {
    "in": "header",
    "name": HEADER,
    "required": False,
    "schema": {
        "type": "string",
        "maxLength": MAX_KEY_LENGTH,
        "description": "For a day, the same call with this key gets the first answer and does "
        "nothing. The key with another call or body is a 422.",
    },
}


class KeyReused(Refusal):
    status, code = 422, "key-reused"
    message = f"This {HEADER} was used for another call or body. Give each call a key of its own."


def honouring_key(view: View) -> View:
    """The call and its receipt are one transaction, so a crash leaves both or neither.

    A repeat that arrives meanwhile waits for that transaction, on the receipt's primary key.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        text = request.headers.get(HEADER) if request.method == "POST" else None
        if not text:
            return view(request, **arguments)
        try:
            player = bearer(request)
        except Unauthorized:
            return view(request, **arguments)
        if len(text) > MAX_KEY_LENGTH:
            return answer(BadField(f"{HEADER} can have at most {MAX_KEY_LENGTH} characters."))
        key, call = ReceiptKey("call", player.pk, text), _call(request)
        with writing():
            if earlier := key.claim():
                first = key.read(earlier)
                # A receipt that was stored before an upgrade may not name its call.
                return first.response() if first.asked_as in (call, []) else answer(KeyReused())
            response = view(request, **arguments)
            if "Retry-After" in response or response.status_code >= 500:
                transaction.set_rollback(True)  # It is meant to be tried again, with the same key.
            else:
                key.store(Answer.of(response, asked_as=call))
        return response

    return wrapper


def _call(request: HttpRequest) -> list[str]:
    """The address and a digest of the body. A retry may space and order its JSON differently."""
    try:
        body = json.dumps(json.loads(request.body or "{}"), sort_keys=True).encode()
    except (ValueError, RecursionError):
        body = request.body
    return [request.get_full_path(), hashlib.sha256(body).hexdigest()]
