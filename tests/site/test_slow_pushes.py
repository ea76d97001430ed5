"""The time that the site takes to push a turn is not charged to its player."""

import asyncio
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connections
from django.utils import timezone

from games import play
from games.changes import Change
from games.models import Status
from games.play import live
from games.play.topics import Topics
from games.web.fragments import PUSHED_HEADER
from treehouse_site.server.sharing import Answer
from treehouse_site.server.streams import Streams, read_follows

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def no_database_watcher(monkeypatch):
    """Its thread would publish the game's version at any moment, beside the test's own changes."""
    monkeypatch.setattr(Topics, "_watch", lambda self: None)


async def finish(streams):
    """Wait for whatever the stream gave its threads, and close their connections."""
    await streams._read(connections.close_all)
    await streams._in_thread(connections.close_all)


def push(person, game, while_connecting, while_drawing):
    """Open a page's stream, and end it once it has sent the table."""

    class SlowFragments:
        async def fetch(self, scope):
            assert (PUSHED_HEADER.lower().encode(), b"true") in scope["headers"]
            headers = {name.decode(): value.decode() for name, value in scope["headers"]}
            drawn = await asyncio.to_thread(person.client.get, scope["path"], headers=headers)
            while_drawing()
            sent = [(name.lower().encode(), value.encode()) for name, value in drawn.items()]
            return Answer([{"status": 200, "headers": sent}, {"body": drawn.content}])

    async def run():
        streams, pushed = Streams(SlowFragments()), asyncio.Event()

        async def send(message):
            if message.get("body"):
                pushed.set()

        async def receive():
            await pushed.wait()
            return {"type": "http.disconnect"}

        follows, page = read_follows(f"follow={game.id}+{game.url}table/+".encode())
        await streams.fragments(follows, page, {"headers": []}, receive, send)
        await finish(streams)

    while_connecting()
    asyncio.run(run())


@pytest.fixture
def game(table, wait, monkeypatch):
    monkeypatch.setattr(live, "close_old_connections", lambda: None)
    return table(clock=15)


def test_a_move_with_a_second_to_spare_stands_after_a_push_that_took_six(game, wait):
    push(game.mover, game, lambda: None, lambda: wait(seconds=6))
    wait(seconds=14)
    assert play.time_out(game.id).status == Status.PLAYING
    wait(seconds=1)
    assert play.time_out(game.id).status == Status.FINISHED


def follow(what, *changes):
    """What a player's stream sends until it has had these changes, and how often it fetches."""
    fetch = mock.AsyncMock(return_value=Answer([{"status": 500, "headers": []}]))
    sent = []

    async def run():
        streams, done = Streams(mock.Mock(fetch=fetch)), asyncio.Event()

        async def send(message):
            if body := message.get("body"):
                sent.append(body.decode())
                streams.topics.publish(*changes)
                if len(sent) > len(changes):
                    done.set()

        async def receive():
            await done.wait()
            return {"type": "http.disconnect"}

        scope = {"headers": [(b"cookie", b"guest=1")]}
        await streams.fragments(*read_follows(f"follow={what}".encode()), scope, receive, send)
        await finish(streams)

    asyncio.run(run())
    return sent, fetch.await_count


@pytest.mark.parametrize(("moves_missed", "fetches"), [(0, 0), (1, 1)])
def test_a_players_page_is_fetched_on_connecting_only_if_it_is_behind(game, moves_missed, fetches):
    version = game.game.version
    game.step(moves_missed)
    assert follow(f"{game.id}+{game.url}table/+{version}")[1] == fetches


@pytest.mark.parametrize(("reader", "fetches"), [("key", 0), ("another", 1), ("", 1)])
def test_a_drawing_that_comes_with_a_change_spares_its_reader_the_fetch(game, reader, fetches):
    version = game.game.version
    change = Change(game.id, version + 1, reader="key", drawing="gzip table")
    sent, fetched = follow(f"{game.id}+{game.url}table/+{version}+{reader}", change)
    assert fetched == fetches
    assert (f"data: 0 {version + 1} gzip table\n\n" in sent) == (not fetches)


@pytest.mark.parametrize(("turns", "fetches"), [(0, 1), (2, 0)])
def test_a_banner_is_fetched_on_connecting_only_if_it_may_have_news(game, turns, fetches):
    game.step(turns)
    sent, fetched = follow(f"player:{game.mover.player.pk}+/invitations/+unknown")
    assert fetched == fetches
    assert ("data: 0 none identity \n\n" in sent) == (not fetches)


def test_connecting_late_gains_nothing(game, wait):
    deadline = game.game.deadline
    push(game.mover, game, lambda: wait(seconds=6), lambda: None)
    assert game.game.deadline == deadline == timezone.now() + timedelta(seconds=9)


def test_a_slow_push_to_the_other_player_gains_nothing(game, wait):
    deadline = game.game.deadline
    push(game.seated(2), game, lambda: None, lambda: wait(seconds=6))
    assert game.game.deadline == deadline
