"""On SQLite, a poll finds the changes that no process has told of."""

import asyncio
import math
from unittest import mock

import pytest

from games.changes import Change
from games.play.topics import Topics

POLLED = Change("game", 5)
TOLD = Change("game", 5, page="mover", reader="key", drawing="table")


@pytest.mark.parametrize(("told", "heard"), [([TOLD], TOLD), ([], POLLED)])
def test_a_poll_does_not_overtake_a_change_that_is_still_being_drawn(told, heard):
    async def run():
        with mock.patch("threading.Thread"):
            topics = Topics()

        def pauses_between_polls():
            yield False
            asyncio.get_running_loop().call_soon(topics.publish, *told)
            yield False
            yield True

        with (
            topics.subscribe(["game"]) as subscription,
            mock.patch.object(topics.closed, "wait", side_effect=pauses_between_polls()),
            mock.patch("games.play.topics._versions", side_effect=[[], [POLLED], [POLLED]]),
        ):
            topics._poll(until=math.inf)
            await asyncio.sleep(0)
            return subscription.changes

    assert asyncio.run(run()) == {"game": heard}
