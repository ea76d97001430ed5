"""Handing slow requests from the web processes to the one process that serves the heavy lanes.

For each request a web process makes a pair of sockets, and passes one end through a channel that
all the processes inherit. So there is no address, which someone else could connect to.
"""

import asyncio
import pickle
import socket
from collections import Counter
from collections.abc import Awaitable
from contextlib import ExitStack, closing, suppress
from typing import Any, NamedTuple, Self

from games.web.lanes import Lane
from treehouse_site.server.asgi_types import Message, Send
from treehouse_site.server.bridge import STALLED_SECONDS, Bridge

HAND_OVER_SECONDS = 30
_RECEIVED = b"."
_LENGTH_BYTES = 4
# The rest of granian's scope holds objects that cannot leave their process.
_SCOPE_KEYS = (
    *("http_version", "scheme", "method", "path", "query_string"),
    *("headers", "client", "server", "undeclared_proxy"),
)


class LaneFull(Exception):
    """The request was not answered: its lane is full, or the heavy process is being restarted."""


class Channel(NamedTuple):
    web_end: socket.socket
    heavy_end: socket.socket

    @classmethod
    def open(cls) -> Self:
        return cls(*socket.socketpair(socket.AF_UNIX, socket.SOCK_STREAM))


class Forwarder:
    """A web process's side."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel.web_end
        self._channel.setblocking(False)
        self._in_lane: Counter[Lane] = Counter()

    async def __call__(self, lane: Lane, scope: Message, body: bytes, send: Send) -> None:
        if lane.capacity is not None and self._in_lane[lane] >= lane.capacity:
            raise LaneFull
        self._in_lane[lane] += 1
        try:
            reader, writer = await self._connect()
            with closing(writer):
                portable = {key: scope[key] for key in _SCOPE_KEYS if key in scope}
                await _relay((lane, portable, body), reader, writer, send)
        finally:
            self._in_lane[lane] -= 1

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        ours, theirs = socket.socketpair()
        # Their end stays open here until they say that they have it. On macOS, a socket that is
        # closed while it is being passed can arrive dead. `multiprocessing.reduction` waits too.
        with theirs, ExitStack() as on_failure:
            on_failure.enter_context(ours)
            try:
                socket.send_fds(self._channel, [b"."], [theirs.fileno()])
                ours.setblocking(False)
                # While we hold both ends, no end-of-file tells us that the other process died.
                async with asyncio.timeout(HAND_OVER_SECONDS):
                    await asyncio.get_running_loop().sock_recv(ours, len(_RECEIVED))
            except (BlockingIOError, TimeoutError):
                raise LaneFull from None
            on_failure.pop_all()
        return await asyncio.open_unix_connection(sock=ours)


async def _relay(
    request: object, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, send: Send
) -> None:
    try:
        await _write(writer, request)
        start = await _read(reader)
    except (EOFError, ConnectionError):
        raise LaneFull from None
    await send(start)
    more = True
    while more:
        message = await _read(reader)
        more = message.get("more_body", False)
        async with asyncio.timeout(STALLED_SECONDS):
            await send(message)


async def serve(channel: Channel, bridge: Bridge, stopping: Awaitable[object]) -> None:
    """The heavy process's side. Once `stopping` is done, it finishes the requests that it has."""
    loop, answering = asyncio.get_running_loop(), set()

    def accept() -> None:
        for descriptor in socket.recv_fds(channel.heavy_end, 1, 1)[1]:
            task = loop.create_task(_answer(socket.socket(fileno=descriptor), bridge))
            answering.add(task)  # The loop keeps only a weak reference.
            task.add_done_callback(answering.discard)

    loop.add_reader(channel.heavy_end, accept)
    await stopping
    loop.remove_reader(channel.heavy_end)
    await asyncio.gather(*answering, return_exceptions=True)


async def _answer(connection: socket.socket, bridge: Bridge) -> None:
    reader, writer = await asyncio.open_unix_connection(sock=connection)
    # Any of these means that the reader has gone.
    with closing(writer), suppress(EOFError, ConnectionError, TimeoutError):
        writer.write(_RECEIVED)
        lane, scope, body = await _read(reader)
        await bridge(lane, scope, body, lambda message: _write(writer, message))


async def _write(writer: asyncio.StreamWriter, value: object) -> None:
    data = pickle.dumps(value)
    writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)
    await writer.drain()


async def _read(reader: asyncio.StreamReader) -> Any:
    length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
    return pickle.loads(await reader.readexactly(length))
