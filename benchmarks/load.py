"""A load generator light enough to share two cores with the server that it measures."""

import asyncio
import re
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

CONNECTIONS = 32
MAX_SECONDS = 120
CSRF = "a" * 32

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Request(NamedTuple):
    """A page as a browser asks for it or, with a body, a form as htmx posts it."""

    path: str
    cookie: str = ""
    body: str = ""

    def encode(self) -> bytes:
        lines = [
            f"{'POST' if self.body else 'GET'} {self.path} HTTP/1.1",
            "Host: localhost",
            "Accept-Encoding: gzip, deflate, br",
            "Accept-Language: en-GB,en;q=0.9",
            f"Cookie: csrftoken={CSRF}; told=1; {self.cookie}",
        ]
        if self.body:
            lines += [
                "HX-Request: true",
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(self.body)}",
            ]
        return "\r\n".join([*lines, "", self.body]).encode()


def rate(port: int, jobs: Sequence[Sequence[Request]]) -> float:
    """Requests a second. Each connection takes a job at a time, and sends its requests in order.

    Any answer but a 200 is an error.
    """
    # The longest first, so that no connection is left working alone at the end.
    queue = iter([[each.encode() for each in job] for job in sorted(jobs, key=len, reverse=True)])

    async def run() -> None:
        async with asyncio.timeout(MAX_SECONDS):
            await asyncio.gather(*(_work(port, queue) for _ in range(CONNECTIONS)))

    began = time.perf_counter()
    asyncio.run(run())
    return sum(map(len, jobs)) / (time.perf_counter() - began)


async def _work(port: int, queue: Iterator[list[bytes]]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for job in queue:
        for request in job:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 200"):
                raise RuntimeError(f"{request[:50]!r} was answered with {head[:30]!r}")
            if length := _LENGTH.search(head):
                await reader.readexactly(int(length[1]))
            else:
                await reader.readuntil(b"0\r\n\r\n")
    writer.close()
