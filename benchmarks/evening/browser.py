"""A browser's HTTP, light enough that a thousand share two cores with the server they measure."""

import asyncio
import gzip
import time
from collections.abc import AsyncIterator
from contextlib import closing
from itertools import count
from typing import NamedTuple
from urllib.parse import urlencode

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]

# The server closes a connection that has been idle for 30 seconds.
KEEP_ALIVE_SECONDS = 10

_addresses = (f"127.1.{number // 250}.{number % 250 + 1}" for number in count())


class Response(NamedTuple):
    status: int
    location: str
    text: str


class Browser:
    """Each has a loopback address of its own, so that the default rate limits can stay on."""

    def __init__(self, port: int) -> None:
        self._port, self._address = port, next(_addresses)
        self.cookies: dict[str, str] = {}
        self._idle: list[Connection] = []
        self._used_at = 0.0

    async def get(self, path: str, *, htmx: bool = False) -> Response:
        return await self._ask("GET", path, {"HX-Request": "true"} if htmx else {})

    async def post(
        self, path: str, headers: dict[str, str] | None = None, **form: object
    ) -> Response:
        body = urlencode(form | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}, doseq=True)
        return await self.post_encoded(path, body, headers or {})

    async def post_encoded(self, path: str, body: str, headers: dict[str, str]) -> Response:
        form = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": str(len(body)),
        }
        return await self._ask("POST", path, headers | form, body)

    async def events(self, path: str) -> AsyncIterator[str]:
        reader, writer = await self._connect()
        with closing(writer):
            writer.write(self._request("GET", path, {"Accept": "text/event-stream"}))
            status, _ = await self._read_head(reader)
            if status != 200:
                raise RuntimeError(f"{path} was answered with {status}.")
            while chunk := await _read_chunk(reader):
                for event in chunk.decode().split("\n\n")[:-1]:
                    yield event

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _ask(
        self, method: str, path: str, headers: dict[str, str], body: str = ""
    ) -> Response:
        if time.monotonic() - self._used_at > KEEP_ALIVE_SECONDS:
            self.close()
        self._used_at = time.monotonic()
        reader, writer = self._idle.pop(0) if self._idle else await self._connect()
        try:
            writer.write(self._request(method, path, headers) + body.encode())
            status, found = await self._read_head(reader)
            content = b""
            if "content-length" in found:
                content = await reader.readexactly(int(found["content-length"]))
            elif status != 204:
                while chunk := await _read_chunk(reader):
                    content += chunk
        except BaseException:
            writer.close()
            raise
        self._idle.append((reader, writer))
        text = decode(found.get("content-encoding", ""), content)
        return Response(status, found.get("location") or found.get("hx-redirect", ""), text)

    async def _connect(self) -> Connection:
        return await asyncio.open_connection("127.0.0.1", self._port, local_addr=(self._address, 0))

    def _request(self, method: str, path: str, headers: dict[str, str]) -> bytes:
        usual = {
            "Host": "localhost",
            "Accept-Encoding": "gzip, deflate, br",
            "Accept-Language": "en-GB,en;q=0.9",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in (usual | headers).items())
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode()

    async def _read_head(self, reader: asyncio.StreamReader) -> tuple[int, dict[str, str]]:
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")
        headers = {}
        for name, _, value in (line.partition(": ") for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        return int(first.split()[1]), headers


def decode(encoding: str, content: bytes) -> str:
    return (gzip.decompress(content) if encoding == "gzip" else content).decode()


async def _read_chunk(reader: asyncio.StreamReader) -> bytes:
    length = int(await reader.readuntil(b"\r\n"), 16)
    return (await reader.readexactly(length + 2))[:-2]
