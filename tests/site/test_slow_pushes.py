"""The time that the site takes to push a turn is not charged to its player."""

import asyncio
import time
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games import play
from games.models import Status
from games.play import live
from games.web.fragments import PUSHED_HEADER
from treehouse_site.server.sharing import Answer
from treehouse_site.server.streams import Streams, read_follows

pytestmark = pytest.mark.django_db(transaction=True)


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
        await streams._in_thread(time.time)  # After whatever the stream gave that thread.
        streams.topics.close()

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


@pytest.mark.parametrize(("moves_missed", "fetches"), [(0, 0), (1, 1)])
def test_a_players_page_is_fetched_on_connecting_only_if_it_is_behind(game, moves_missed, fetches):
    query = f"follow={game.id}+{game.url}table/+{game.game.version}".encode()
    game.step(moves_missed)
    fragments = mock.Mock(
        fetch=mock.AsyncMock(return_value=Answer([{"status": 500, "headers": []}]))
    )

    async def run():
        streams, scope = Streams(fragments), {"headers": [(b"cookie", b"guest=1")]}
        receive = mock.AsyncMock(return_value={"type": "http.disconnect"})
        await streams.fragments(*read_follows(query), scope, receive, mock.AsyncMock())
        streams.topics.close()

    asyncio.run(run())
    assert fragments.fetch.await_count == fetches


def test_connecting_late_gains_nothing(game, wait):
    deadline = game.game.deadline
    push(game.mover, game, lambda: wait(seconds=6), lambda: None)
    assert game.game.deadline == deadline == timezone.now() + timedelta(seconds=9)


def test_a_slow_push_to_the_other_player_gains_nothing(game, wait):
    deadline = game.game.deadline
    push(game.seated(2), game, lambda: None, lambda: wait(seconds=6))
    assert game.game.deadline == deadline
