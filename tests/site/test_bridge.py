import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.urls import reverse

from games.models.game import new_public_id
from games.web import lanes
from treehouse_site.server import bridge

GAME = new_public_id()
CHUNKS, CHUNK = 100, b"x" * bridge.DOWNLOAD_SLICE_BYTES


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
                yield CHUNK
        finally:
            self.closed = True


async def ignore(message):
    pass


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
        await bridge.Bridge(site)(lanes.lane_of("GET", path), scope(path), b"", send)

    run_apart(run)
    return sent


def test_a_page_comes_in_one_piece():
    start, body = fetch(Site(), "/", lambda count: asyncio.sleep(0))
    assert (start["status"], start["headers"]) == (200, [(b"content-type", b"text/plain")])
    assert body["body"] == CHUNK * CHUNKS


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
        serve, paths = bridge.Bridge(site), ["/lobby/"] * lanes.PAGES.threads + [table]
        await asyncio.gather(
            *(serve(lanes.lane_of("GET", p), scope(p), b"", ignore) for p in paths)
        )

    run_apart(run)
    assert waits == [True] * lanes.PAGES.threads


def test_a_download_is_made_no_faster_than_it_is_read():
    site, ahead = Site(), []

    async def dawdle(count):
        await asyncio.sleep(0.2 if count == 1 else 0)
        ahead.append(site.made - count)

    sent = fetch(site, "/games/records.txt", dawdle)
    assert b"".join(message.get("body", b"") for message in sent) == CHUNK * CHUNKS
    assert max(ahead) <= 1


def test_a_reader_who_stalls_is_cut_off(monkeypatch):
    monkeypatch.setattr(bridge, "STALLED_SECONDS", 0)
    site = Site()
    with pytest.raises(TimeoutError):
        fetch(site, "/games/records.txt", lambda count: asyncio.sleep(60 * count))
    assert site.closed
    assert site.made < CHUNKS


def test_readers_who_stall_hold_up_no_other_download():
    path = "/games/records.txt"

    async def stall(message):
        if message.get("body"):
            await asyncio.Event().wait()

    async def run():
        download = partial(bridge.Bridge(Site()), lanes.DOWNLOADS, scope(path), b"")
        stalled = [asyncio.create_task(download(stall)) for _ in range(10)]
        await asyncio.wait_for(download(ignore), 30)
        assert not any(task.done() for task in stalled)

    run_apart(run)


@pytest.mark.parametrize(
    ("method", "name", "arguments", "lane"),
    [
        ("POST", "move", [GAME], lanes.PLAY),
        ("GET", "refresh", [GAME], lanes.PLAY),
        ("POST", "make_move", [GAME], lanes.PLAY),
        ("HEAD", "read_history", [GAME], lanes.STUDY),
        ("POST", "join_game", [GAME], lanes.PAGES),
        ("POST", "rematch", [GAME], lanes.PAGES),
        ("GET", "home", [], lanes.PAGES),
        ("GET", "account_login", [], lanes.PAGES),
        ("POST", "account_login", [], lanes.PASSWORDS),
        ("POST", "admin:login", [], lanes.PASSWORDS),
        ("POST", "import", [], lanes.IMPORTS),
        ("GET", "records", [], lanes.DOWNLOADS),
        ("GET", "personal-data", [], lanes.DOWNLOADS),
        *(("GET", name, [GAME], lanes.STUDY) for name in ("review", "summary", "record", "moves")),
        *(("GET", name, [], lanes.STUDY) for name in ("analysis", "your-profile", "admin:index")),
    ],
)
def test_a_route_is_in_its_lane(method, name, arguments, lane):
    assert lanes.lane_of(method, reverse(name, args=arguments)) == lane
