"""Calls Django's WSGI handler from ASGI, on thread pools."""

import asyncio
import contextvars
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from a2wsgi.wsgi import WSGIResponder, build_environ
from django.conf import settings

from games.models.game import PUBLIC_ID
from games.play.live import Message, Send

# Tables are quick and hold the GIL, so more threads would not help. With a pool of their own, they
# never wait for a thread behind a slow page. A move does wait for SQLite's one writer.
TABLE_PATH = re.compile(f"/games/{PUBLIC_ID.pattern}/(move/|table/)?")
TABLE_THREADS = 2
THREADS = 4
# A slow reader holds its download's thread, so downloads have threads of their own.
DOWNLOAD_THREADS = 3
CHUNKS_AHEAD = 16
STALLED_SECONDS = 60


class Download(WSGIResponder):
    def send(self, message: Any) -> None:
        """Wait for the reader, so that memory stays bounded, but not for ever."""
        queued = asyncio.run_coroutine_threadsafe(self.send_queue.put(message), self.loop)
        try:
            queued.result(STALLED_SECONDS)
        finally:
            queued.cancel()


class Bridge:
    def __init__(self, application: WSGIApplication) -> None:
        self._application: Any = application
        self._threads = ThreadPoolExecutor(THREADS, "django")
        self._table_threads = ThreadPoolExecutor(TABLE_THREADS, "table")
        self._download_threads = ThreadPoolExecutor(DOWNLOAD_THREADS, "download")

    async def __call__(self, scope: Any, body: bytes, send: Send) -> None:
        if scope["path"] in settings.STREAMED_PATHS:

            async def receive() -> Message:
                return {"type": "http.request", "body": body}

            download: Any = Download(self._application, self._download_threads, CHUNKS_AHEAD)
            await download(scope, receive, send)
            return
        # a2wsgi wakes the event loop and waits for it four times an answer. A page needs one trip.
        environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        threads = self._table_threads if TABLE_PATH.fullmatch(scope["path"]) else self._threads
        start, content = await asyncio.get_running_loop().run_in_executor(
            threads, contextvars.copy_context().run, self._answer, dict(environ)
        )
        await send(start)
        await send({"type": "http.response.body", "body": content})

    def _answer(self, environ: WSGIEnvironment) -> tuple[Message, bytes]:
        start: Message = {"type": "http.response.start"}
        chunks: list[bytes] = []

        def start_response(status: str, headers: list[tuple[str, str]], *error: object) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]
            return chunks.append

        response = self._application(environ, start_response)
        try:
            chunks.extend(response)
        finally:
            if close := getattr(response, "close", None):
                close()
        return start, b"".join(chunks)
