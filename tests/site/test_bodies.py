"""Whose body is dropped when all of them together pass the budget."""

import asyncio

from tests.site.test_bridge import run_apart
from treehouse_site.server import bodies

KIB = 1024
SCOPE = {"method": "POST", "path": "/games/new/", "headers": []}


class Upload:
    """A request whose view runs until `answered` is set."""

    def __init__(self, budget, client):
        self.messages, self.answered, self.outcome = asyncio.Queue(), asyncio.Event(), "arriving"
        self.task = asyncio.create_task(self._serve(budget, client))

    async def _serve(self, budget, client):
        try:
            async with budget.read(SCOPE, self.messages.get, client) as body:
                self.outcome = len(body) // KIB
                await self.answered.wait()
        except (bodies.NoRoom, bodies.CutShort, bodies.TooSlow) as refusal:
            self.outcome = type(refusal).__name__

    async def send(self, kib, more=True, kind="http.request"):
        self.messages.put_nowait({"type": kind, "body": bytes(kib * KIB), "more_body": more})
        for _ in range(10):
            await asyncio.sleep(0)
        return self


def test_the_greediest_client_loses_its_longest_silent_upload():
    async def run():
        budget = bodies.Bodies(100 * KIB)
        honest = await Upload(budget, "honest").send(40)
        first, second, third = [await Upload(budget, "greedy").send(24) for _ in range(3)]
        await first.send(1)
        await honest.send(20, more=False)
        outcomes = [each.outcome for each in (honest, first, second, third)]
        assert outcomes == [60, "arriving", "NoRoom", "arriving"]

    run_apart(run)


def test_a_body_counts_until_it_is_answered_but_a_move_always_gets_in():
    async def run():
        budget = bodies.Bodies(60 * KIB)
        waiting = await Upload(budget, "school").send(64, more=False)
        assert (await Upload(budget, "school").send(5, more=False)).outcome == "NoRoom"
        assert (await Upload(budget, "school").send(1, more=False)).outcome == 1
        waiting.answered.set()
        await waiting.task
        assert (await Upload(budget, "school").send(64, more=False)).outcome == 64

    run_apart(run)


def test_an_upload_that_is_given_up_or_too_slow_frees_its_room(monkeypatch):
    async def run():
        budget = bodies.Bodies(60 * KIB)
        gone = await Upload(budget, "one").send(60)
        assert (await gone.send(0, kind="http.disconnect")).outcome == "CutShort"
        assert (await Upload(budget, "two").send(64, more=False)).outcome == 64
        monkeypatch.setattr(bodies, "SECONDS", 0)
        silent = Upload(budget, "three")
        await silent.task
        assert silent.outcome == "TooSlow"

    run_apart(run)
