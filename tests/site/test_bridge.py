import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from games.models.game import new_public_id
from treehouse_site import bridge

CHUNKS = 1000


def scope(path):
    return {"method": "GET", "path": path, "query_string": b"", "http_version": "1.1"}


class Site:
    """Answers with many chunks, and notes how many have been asked for."""

    def __init__(self):
        self.made, self.closed = 0, False

    def __call__(self, environ, start_response):
        start_response("200 OK", [("Content-Type", "text/plain")])
        try:
            for _ in range(CHUNKS):
                self.made += 1
                yield b"x"
        finally:
            self.closed = True


def run_apart(main):
    """In a thread, as Playwright may be running a loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, main()).result()


def fetch(site, path, before_each_send):
    sent = []

    async def send(message):
        await before_each_send(len(sent))
        sent.append(message)

    async def run():
        await bridge.Bridge(site)(scope(path), b"", send)

    run_apart(run)
    return sent


def test_a_page_comes_in_one_piece():
    start, body = fetch(Site(), "/", lambda count: asyncio.sleep(0))
    assert (start["status"], start["headers"]) == (200, [(b"content-type", b"text/plain")])
    assert body["body"] == b"x" * CHUNKS


@pytest.mark.parametrize("name", ["game", "move", "refresh"])
def test_a_table_is_served_while_slow_pages_hold_all_their_threads(name):
    table, served = reverse(name, args=[new_public_id()]), threading.Event()
    waits = []

    def site(environ, start_response):
        if environ["PATH_INFO"] == table:
            served.set()
        else:
            waits.append(served.wait(5))
        start_response("200 OK", [])
        return []

    async def run():
        serve, paths = bridge.Bridge(site), ["/accounts/login/"] * bridge.THREADS + [table]
        await asyncio.gather(*(serve(scope(p), b"", lambda _: asyncio.sleep(0)) for p in paths))

    run_apart(run)
    assert waits == [True] * bridge.THREADS


def test_a_download_is_made_no_faster_than_it_is_read():
    site, ahead = Site(), []

    async def dawdle(count):
        await asyncio.sleep(0.2 if count == 1 else 0)
        ahead.append(site.made - count)

    sent = fetch(site, "/games/records.txt", dawdle)
    assert b"".join(message.get("body", b"") for message in sent) == b"x" * CHUNKS
    assert max(ahead) <= bridge.CHUNKS_AHEAD + 2


def test_a_reader_who_stalls_is_cut_off(monkeypatch):
    monkeypatch.setattr(bridge, "STALLED_SECONDS", 0.2)
    site = Site()
    with pytest.raises(TimeoutError):
        fetch(site, "/games/records.txt", lambda count: asyncio.Event().wait())
    assert site.closed
    assert site.made < CHUNKS
