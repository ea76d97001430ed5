"""Calls Django's WSGI handler from ASGI, on the threads of a lane."""

import asyncio
import contextvars
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, TypeVar
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ

from games.web.lanes import DOWNLOADS, Lane
from treehouse_site.server.asgi_types import Message, Send

T = TypeVar("T")

DOWNLOAD_SLICE_BYTES = 32 * 1024
STALLED_SECONDS = 60


class Call:
    """One request's way through Django. Every method blocks, so it runs on a lane's thread."""

    def __init__(self, application: WSGIApplication, scope: Any, body: bytes) -> None:
        self._application = application
        self._environ = dict(build_environ(scope, BytesIO(body)))  # type: ignore[arg-type]
        self._response: Iterable[bytes] = ()
        self._chunks: Iterator[bytes] = iter(())
        self.start: Message = {"type": "http.response.start"}

    def begin(self) -> None:
        self._response = self._application(self._environ, self._start_response)
        self._chunks = iter(self._response)

    def next_slice(self) -> bytes:
        """Empty at the end."""
        content = bytearray()
        for chunk in self._chunks:
            content += chunk
            if len(content) >= DOWNLOAD_SLICE_BYTES:
                break
        return bytes(content)

    def close(self) -> None:
        if close := getattr(self._response, "close", None):
            close()

    def whole(self) -> bytes:
        try:
            self.begin()
            return b"".join(self._chunks)
        finally:
            self.close()

    def _start_response(self, status: str, headers: list[tuple[str, str]], *error: object) -> Any:
        self.start["status"] = int(status[:3])
        self.start["headers"] = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]


class Bridge:
    """a2wsgi's own middleware makes four trips between threads for a page, where one will do."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._pools: dict[Lane, ThreadPoolExecutor] = {}

    async def __call__(self, lane: Lane, scope: Any, body: bytes, send: Send) -> None:
        call, context = Call(self._application, scope, body), contextvars.copy_context()
        if lane == DOWNLOADS:
            await self._download(call, context, send)
        else:
            content = await self._run(lane, context, call.whole)
            await send(call.start)
            await send({"type": "http.response.body", "body": content})

    async def _download(self, call: Call, context: contextvars.Context, send: Send) -> None:
        """A slice is made only once the last was taken, so a slow reader holds no thread."""
        try:
            await self._run(DOWNLOADS, context, call.begin)
            await send(call.start)
            while content := await self._run(DOWNLOADS, context, call.next_slice):
                async with asyncio.timeout(STALLED_SECONDS):
                    await send({"type": "http.response.body", "body": content, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            await self._run(DOWNLOADS, context, call.close)

    async def _run(self, lane: Lane, context: contextvars.Context, step: Callable[[], T]) -> T:
        if lane not in self._pools:
            self._pools[lane] = ThreadPoolExecutor(lane.threads, lane.name)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pools[lane], context.run, step)
