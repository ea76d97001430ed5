"""The small ASGI application that stands before Django.

It serves the event streams, takes in each body within its limit, and works out who the client
is. All else goes to Django's WSGI handler on a few lasting threads. Django's own ASGI handler
would spend a thread on each open stream and a new database connection on each request.
"""

import asyncio
import json
import re
from urllib.parse import quote_from_bytes
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import Error
from django.http.request import split_domain_port, validate_host

from games import changes
from games.refusals import NoSuchGame
from games.web import lanes
from treehouse_site.server import bodies, heavy, members, proxies
from treehouse_site.server.arrivals import Arrivals
from treehouse_site.server.asgi_types import Receive, Scope, Send, header
from treehouse_site.server.bridge import Bridge
from treehouse_site.server.shared import Shared
from treehouse_site.server.sharing import Fragments, lane_for_reader
from treehouse_site.server.streams import PAGE_ID, Streams, read_follows

STREAM_ROUTE = re.compile(r"/live|/games/(?P<game_id>[A-Za-z0-9]{1,64})/events")
# After a failure the worker tests the database again within this time.
UNHEALTHY_SECONDS = 3
PRINTABLE = bytes(range(0x21, 0x7F))
# The front has dealt with these, so nothing behind it can be misled by them.
SPENT_HEADERS = (b"x-forwarded-", b"forwarded", b"x-real-ip", b"content-length", b"transfer-")


class Rejected(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message


class Front:
    """Make it on the event loop that will serve it."""

    def __init__(self, django: WSGIApplication, shared: Shared, number: int) -> None:
        self._django, self._heavy = Bridge(django), heavy.Forwarder(shared.heavy_channel)
        self._backlog, self._arrivals = shared.backlog, Arrivals(shared.backlog, number)
        self._bodies, self._fragments = bodies.Bodies(), Fragments(self._django)
        self.streams = Streams(self._fragments)
        shared.peers.listen(number, self.streams.topics.publish)
        self._site_copy = asyncio.create_task(members.keep_site_fresh(self.streams.topics))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["path"] == "/healthz":  # A load balancer calls a machine by its own address.
                others = [each for each in scope["headers"] if each[0] != b"host"]
                scope["headers"] = [(b"host", b"localhost"), *others]
                if self._backlog.failed_within(UNHEALTHY_SECONDS):
                    raise Rejected(503, "unavailable", "The database does not take moves.")
            _check_host(scope)
            if route := STREAM_ROUTE.fullmatch(scope["path"]):
                await self._stream(route["game_id"], scope, receive, send)
            else:
                await self._page(scope, receive, send)
        except Rejected as refusal:
            await _refuse(refusal, scope, send)

    async def _stream(
        self, game_id: str | None, scope: Scope, receive: Receive, send: Send
    ) -> None:
        if scope["method"] != "GET":
            raise Rejected(405, "bad-method", "An event stream can only be read, with GET.")
        await _check_membership(scope)
        if game_id is None:
            try:
                follows, page = read_follows(scope["query_string"])
            except ValueError:
                raise Rejected(
                    400, "bad-request", "That is nothing that can be followed."
                ) from None
            await self.streams.fragments(follows, page, _scope_for_django(scope, 0), receive, send)
            return
        try:
            await self.streams.versions(game_id, scope, receive, send)
        except NoSuchGame:
            raise Rejected(404, "no-such-game", "There is no game at this address.") from None
        except Error:
            raise Rejected(503, "unavailable", "The database does not answer.") from None

    async def _page(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            async with self._bodies.read(scope, receive, _client(scope)) as body:
                await self._dispatch(_scope_for_django(scope, len(body)), body, send)
            return
        except bodies.CutShort:
            raise Rejected(400, "bad-request", "The request was cut short.") from None
        except bodies.TooSlow:
            raise Rejected(408, "timeout", "The request took too long to arrive.") from None
        except bodies.TooLarge:
            cause = "too_large"
        except (bodies.NoRoom, heavy.LaneFull):
            cause = "busy"
        # RefusalMiddleware says it, in the reader's language.
        await self._django(lanes.PAGES, _scope_for_django(scope, 0) | {cause: True}, b"", send)
        await bodies.discard(receive)

    async def _dispatch(self, scope: Scope, body: bytes, send: Send) -> None:
        lane = lane_for_reader(scope)
        if lane.heavy:
            await self._heavy(lane, scope, body, send)
        elif lane == lanes.PLAY and scope["method"] == "POST":
            page = header(scope, b"live-page")
            changes.acting_page.set(page if PAGE_ID.fullmatch(page) else "")
            with self._arrivals.tracking(send) as send_answer:
                await self._django(lane, scope, body, send_answer)
        elif scope["method"] == "GET" and header(scope, b"hx-request") == "true" and not body:
            for message in (await self._fragments.fetch(scope)).messages:
                await send(message)
        else:
            await self._django(lane, scope, body, send)


def _check_host(scope: Scope) -> None:
    """Django would refuse it too, but could not draw its error page, which needs the host."""
    name, _ = split_domain_port(header(scope, b"host"))
    if not (name and validate_host(name, settings.ALLOWED_HOSTS)):
        raise Rejected(
            400,
            "bad-host",
            "This site has another address. If it is yours, set SITE_URL to this one.",
        )


async def _check_membership(scope: Scope) -> None:
    try:
        is_admitted = await members.admits(scope)
    except Error:
        raise Rejected(503, "unavailable", "The database does not answer.") from None
    if not is_admitted:
        raise Rejected(403, "members-only", "This site is for its members.")


async def _refuse(refusal: Rejected, scope: Scope, send: Send) -> None:
    content_type, text = b"text/plain; charset=utf-8", refusal.message
    if scope["path"].startswith("/api/"):
        content_type, text = b"application/json", json.dumps({"code": refusal.code, "detail": text})
    headers = [(b"content-type", content_type), (b"cache-control", b"no-store")]
    if refusal.status == 405:
        headers.append((b"allow", b"GET"))
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": f"{text}\n".encode()})


def _client(scope: Scope) -> str:
    forwarded_for = header(scope, b"x-forwarded-for")
    return proxies.client_address(scope["client"][0], forwarded_for, settings.TRUSTED_PROXIES)


def _scope_for_django(scope: Scope, body_length: int) -> Scope:
    peer, trusted = scope["client"][0], settings.TRUSTED_PROXIES
    # Only a proxy can end TLS, so an https site is taken to be reached that way unless a trusted
    # proxy says otherwise. Assuming http would redirect for ever behind an undeclared proxy.
    scheme = settings.SITE_URL.partition(":")[0]
    undeclared_proxy = ""  # The owner's health page names it.
    if proxies.is_trusted(peer, trusted):
        claimed = header(scope, b"x-forwarded-proto").partition(",")[0].strip().lower()
        scheme = claimed if claimed in ("http", "https") else scheme
    elif header(scope, b"x-forwarded-for"):
        undeclared_proxy = peer
    # WSGI spells "-" as "_", so a name with an underscore could pass for another header.
    headers = [
        (name, value)
        for name, value in scope["headers"]
        if b"_" not in name and not name.startswith(SPENT_HEADERS)
    ]
    return scope | {
        "scheme": scheme,
        "undeclared_proxy": undeclared_proxy,
        "client": (_client(scope), 0),
        "headers": [*headers, (b"content-length", b"%d" % body_length)],
        "query_string": quote_from_bytes(scope["query_string"], PRINTABLE).encode(),
    }
