from contextlib import ExitStack

import psutil

from tests.servers import wait_for
from tests.site.browsers import Browser, Match, events


def web_process(server):
    children = psutil.Process(server.process.pid).children()
    return next(c for c in children if any(s.status == "LISTEN" for s in c.net_connections()))


def test_a_stream_tells_of_connecting_joining_moving_and_the_end(server):
    ada, bob = Browser(server.url, "Ada"), Browser(server.url, "Bob")
    game = ada.create()
    with events(server.url, game) as first, events(server.url, game) as second:
        version = next(first)
        assert next(second) == version
        changes = (
            lambda: bob.join(game),
            Match(game, (ada, bob)).move,
            lambda: ada.post(f"{game}resign/"),
        )
        for number, change in enumerate(changes, 1):
            change()
            assert next(first) == next(second) == version + number


def test_refused_moves_and_other_games_are_no_news(server):
    match, other = Match.start(server.url), Match.start(server.url)
    with events(server.url, match.path) as versions:
        version = next(versions)
        for _ in range(2):
            other.move()
        assert match.mover()[0].move(match.path, "nonsense", 0).status_code == 422
        match.move()
        assert next(versions) == version + 1


def test_a_change_made_by_another_process_reaches_the_stream(server):
    game = Browser(server.url).create()
    with events(server.url, game) as versions:
        version = next(versions)
        expire = f"from games import play; play.expire({game.split('/')[2]!r})"
        server.run("shell", "--command", expire).check_returncode()
        assert next(versions) == version + 1


def test_a_stream_is_neither_cached_nor_buffered(server):
    browser = Browser(server.url)
    with browser.http.stream("GET", f"{server.url}{browser.create()}events") as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        assert "no-store" in stream.headers["cache-control"]
        assert stream.headers["x-accel-buffering"] == "no"


def test_an_unknown_game_has_no_stream(server):
    assert Browser(server.url).get(f"/games/{'x' * 16}/events").status_code == 404


def test_a_stream_is_only_for_reading(server):
    browser = Browser(server.url)
    assert browser.post(f"{browser.create()}events").status_code == 405


def test_streams_take_no_threads_and_are_let_go_when_their_pages_close(server):
    game, web = Browser(server.url).create(), web_process(server)
    threads, files = web.num_threads(), web.num_fds()
    with ExitStack() as pages:
        for _ in range(100):
            next(pages.enter_context(events(server.url, game)))
        assert web.num_threads() < threads + 20
        assert files + 80 < web.num_fds() < files + 130
    wait_for(lambda: web.num_fds() < files + 20, seconds=20)
