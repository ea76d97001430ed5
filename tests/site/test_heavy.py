"""Slow requests go to a process of their own, a bounded number at a time."""

import asyncio
import os
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor, as_completed

import psutil
import pytest

from games.web import lanes
from tests.record.examples import CLEAN
from tests.servers import Server
from tests.site.browsers import Browser, Match
from treehouse_site.server import machine
from treehouse_site.server.heavy import Channel, Forwarder, LaneFull


def test_play_goes_on_while_heavy_work_is_stuck_and_too_much_of_it_is_refused(tmp_path):
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1"}) as site:
        match, children = Match.start(site.url), psutil.Process(site.process.pid).children()
        heavy = max(children, key=psutil.Process.nice)
        heavy.send_signal(signal.SIGSTOP)
        with ThreadPoolExecutor(lanes.IMPORTS.capacity + 1) as pool:
            try:
                pastes = [
                    pool.submit(Browser(site.url).post, "/games/import/", record=CLEAN)
                    for _ in range(lanes.IMPORTS.capacity + 1)
                ]
                refused = next(as_completed(pastes)).result()
                assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
                assert "too busy" in refused.text
                match.move()
                assert Browser(site.url).get("/").is_success
            finally:
                heavy.send_signal(signal.SIGCONT)
            assert sum(each.result().is_redirect for each in pastes) == lanes.IMPORTS.capacity
        heavy.kill()
        assert match.record().count("\n1. ") == 1
        assert "Traceback" not in site.log


def test_a_passed_socket_stays_open_until_the_other_side_has_it(monkeypatch):
    """macOS needs that. A process that never says so costs a 503, and no descriptor."""
    passed, send_fds = [], socket.send_fds

    def note(channel, data, descriptors):
        passed.extend(descriptors)
        return send_fds(channel, data, descriptors)

    async def forward(channel):
        before = psutil.Process().num_fds()
        request = asyncio.create_task(Forwarder(channel)(lanes.IMPORTS, {}, b"", None))
        await asyncio.sleep(0)
        assert stat.S_ISSOCK(os.fstat(passed[0]).st_mode)
        with pytest.raises(LaneFull):
            await request
        assert psutil.Process().num_fds() <= before

    monkeypatch.setattr(socket, "send_fds", note)
    monkeypatch.setattr("treehouse_site.server.heavy.HAND_OVER_SECONDS", 0)
    channel = Channel.open()
    with channel.web_end, channel.heavy_end:
        asyncio.run(forward(channel))


@pytest.mark.parametrize(
    ("cores", "quota", "processes"),
    [(1, "max 100000", 1), (2, "max 100000", 2), (64, "max 100000", 2), (64, "50000 100000", 1)],
)
def test_the_number_of_web_processes_follows_the_machine(
    tmp_path, monkeypatch, cores, quota, processes
):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr(machine, "CPU_QUOTA", tmp_path / "cpu.max")
    monkeypatch.setattr(machine.os, "sched_getaffinity", lambda _: range(cores), raising=False)
    assert machine.web_processes() == processes
