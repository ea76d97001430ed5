"""The small ASGI application that stands before Django.

It serves the event streams, takes in each body within its limit, and works out who the client
is. All else goes to Django's WSGI handler on a few lasting threads. Django's own ASGI handler
would spend a thread on each open stream and a new database connection on each request.
"""

import asyncio
import json
from typing import Any
from urllib.parse import quote_from_bytes
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import Error
from django.http.request import split_domain_port, validate_host

from games.models import Game
from games.play import live
from games.play.live import Receive, Send
from treehouse_site import proxies
from treehouse_site.bridge import Bridge

Scope = dict[str, Any]

BODY_SECONDS = 60
PRINTABLE = bytes(range(0x21, 0x7F))
# The front has dealt with these, so nothing behind it can be misled by them.
SPENT_HEADERS = (b"x-forwarded-", b"forwarded", b"x-real-ip", b"content-length", b"transfer-")


class Refusal(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message


class Front:
    """Make it on the event loop that will serve it."""

    def __init__(self, django: WSGIApplication) -> None:
        self._django = Bridge(django)
        self.streams = live.Streams()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["path"] == "/healthz":  # A load balancer calls a machine by its own address.
                others = [header for header in scope["headers"] if header[0] != b"host"]
                scope["headers"] = [(b"host", b"localhost"), *others]
            _check_host(scope)
            if route := live.ROUTE.fullmatch(scope["path"]):
                await self._stream(route["game_id"], scope, receive, send)
            else:
                await self._page(scope, receive, send)
        except Refusal as refusal:
            await _refuse(refusal, scope, send)

    async def _stream(self, game_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            raise Refusal(405, "bad-method", "An event stream can only be read, with GET.")
        try:
            await self.streams.serve(game_id, receive, send)
        except Game.DoesNotExist:
            raise Refusal(404, "no-such-game", "There is no game at this address.") from None
        except Error:
            raise Refusal(503, "unavailable", "The database does not answer.") from None

    async def _page(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await _read_body(scope, receive)
        except Refusal as refusal:
            if refusal.status != 413 or scope["path"].startswith("/api/"):
                raise
            # A person gets a proper page: see RefusalMiddleware.
            body, scope = b"", scope | {"too_large": True}
        await self._django(_scope_for_django(scope, len(body)), body, send)


def _check_host(scope: Scope) -> None:
    """Django would refuse it too, but could not draw its error page, which needs the host."""
    name, _ = split_domain_port(_header(scope, b"host"))
    if not (name and validate_host(name, settings.ALLOWED_HOSTS)):
        raise Refusal(
            400,
            "bad-host",
            "This site has another address. If it is yours, set SITE_URL to this one.",
        )


async def _read_body(scope: Scope, receive: Receive) -> bytes:
    """Take in the whole body here, so that a slow sender never holds one of Django's threads."""
    limit = settings.BODY_LIMITS_BY_PATH.get(scope["path"], settings.BODY_LIMIT)
    declared = int(_header(scope, b"content-length").partition(",")[0] or 0)
    if declared > limit:
        raise _too_large(limit)
    if not declared and scope["method"] in ("GET", "HEAD"):
        return b""
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more:
                message = await receive()
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > limit:
                    raise _too_large(limit)
    except TimeoutError:
        raise Refusal(408, "timeout", "The request took too long to arrive.") from None
    # Half of a form can still be a valid form, such as a shorter move.
    if message["type"] == "http.disconnect" or len(body) < declared:
        raise Refusal(400, "bad-request", "The request was cut short.")
    return bytes(body)


def _too_large(limit: int) -> Refusal:
    return Refusal(
        413, "too-large", f"That is too large to send: the limit here is {limit // 1024} KiB."
    )


async def _refuse(refusal: Refusal, scope: Scope, send: Send) -> None:
    content_type, text = b"text/plain; charset=utf-8", refusal.message
    if scope["path"].startswith("/api/"):
        content_type, text = b"application/json", json.dumps({"code": refusal.code, "detail": text})
    headers = [(b"content-type", content_type), (b"cache-control", b"no-store")]
    if refusal.status == 405:
        headers.append((b"allow", b"GET"))
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": f"{text}\n".encode()})


def _scope_for_django(scope: Scope, body_length: int) -> Scope:
    peer, trusted = scope["client"][0], settings.TRUSTED_PROXIES
    # Only a proxy can end TLS, so an https site is taken to be reached that way unless a trusted
    # proxy says otherwise. Assuming http would redirect for ever behind an undeclared proxy.
    scheme = settings.SITE_URL.partition(":")[0]
    if proxies.is_trusted(peer, trusted):
        claimed = _header(scope, b"x-forwarded-proto").partition(",")[0].strip().lower()
        scheme = claimed if claimed in ("http", "https") else scheme
    # WSGI spells "-" as "_", so a name with an underscore could pass for another header.
    headers = [
        (name, value)
        for name, value in scope["headers"]
        if b"_" not in name and not name.startswith(SPENT_HEADERS)
    ]
    return scope | {
        "scheme": scheme,
        "client": (proxies.client_address(peer, _header(scope, b"x-forwarded-for"), trusted), 0),
        "headers": [*headers, (b"content-length", b"%d" % body_length)],
        "query_string": quote_from_bytes(scope["query_string"], PRINTABLE).encode(),
    }


def _header(scope: Scope, name: bytes) -> str:
    return b",".join([value for key, value in scope["headers"] if key == name]).decode("latin-1")
