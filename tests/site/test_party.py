"""`treehouse party`, on a laptop and a phone that are network namespaces joined by a cable."""

import ctypes
import io
import os
import random
import secrets
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
import segno

from tests.servers import TREEHOUSE, Server, wait_for
from tests.site.browsers import Browser, Match

PARTY = (*TREEHOUSE, "party")
SQLITE = {"DATABASE_URL": "", "TREEHOUSE_WORKERS": "1"}  # The laptop cannot reach PostgreSQL.


class Device:
    def __init__(self):
        self.name = f"treehouse-{secrets.token_hex(4)}"

    def ip(self, *commands):
        script = "\n".join(commands)
        subprocess.run(["ip", "-n", self.name, "-batch", "-"], input=script, text=True, check=True)

    def join(self, address):
        self.ip("address flush dev eth0", f"address add {address}/24 dev eth0", "link set eth0 up")

    @contextmanager
    def used(self):
        """The sockets and processes that this thread makes meanwhile are on this device."""
        setns = ctypes.CDLL(None).setns
        with Path("/proc/thread-self/ns/net").open() as home:
            with Path("/run/netns", self.name).open() as there:
                assert setns(there.fileno(), 0) == 0
            try:
                yield
            finally:
                assert setns(home.fileno(), 0) == 0


@pytest.fixture
def room():
    laptop, phone = Device(), Device()
    with ExitStack() as stack:
        for device in (laptop, phone):
            if not shutil.which("ip") or subprocess.call(["ip", "netns", "add", device.name]):
                give_up = pytest.fail if os.environ.get("CI") and not os.getuid() else pytest.skip
                give_up("Needs iproute2, and the right to make a network namespace.")
            stack.callback(subprocess.check_call, ["ip", "netns", "delete", device.name])
            device.ip("link set lo up")
        # Docker's interface comes first, and leads to no phone.
        laptop.ip("link add docker0 up type veth peer box", "link set box up")
        laptop.ip("address add 172.17.0.1/16 dev docker0")
        laptop.ip(f"link add eth0 type veth peer eth0 netns {phone.name}")
        with laptop.used():
            yield laptop, phone


def on_a_page(link):
    image = io.BytesIO()
    segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
    return image.getvalue()


def in_a_terminal(link):
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True)
    return drawing.getvalue()


def test_a_phone_plays_by_the_laptops_link_which_follows_the_wifi(room, tmp_path):
    laptop, phone = room
    with Server(tmp_path / "data", SQLITE | {"PYTHONUTF8": "1"}, PARTY) as site:
        ada = Browser(site.url, "Ada")
        assert "Connect it to the Wi-Fi" in ada.get(ada.create()).text
        assert "on no network" in site.log

        for network in ("192.168.50", "10.50.0"):
            laptop.join(f"{network}.1")
            phone.join(f"{network}.2")
            address = f"http://{network}.1:{site.port}"
            code = in_a_terminal(f"{address}/")
            wait_for(lambda code=code: code in site.log)

            game = ada.create()
            page, picture = ada.get(game).text, ada.get(f"{game}qr.svg")
            assert f'"{address}{game}"' in page
            assert "Only this computer" not in page
            assert picture.content == on_a_page(address + game)
            assert "no-store" in picture.headers["Cache-Control"]

            bob = Browser(address, "Bob")
            bob.http.send = phone.used()(bob.http.send)
            bob.join(game)
            match = Match(game, (ada, bob))
            match.finish(random.Random(1), most_moves=3)
            assert bob.table(game).status == "finished"

        command = Server(site.data_dir, SQLITE)
        assert command.run("invite").stdout.split()[-1].startswith(f"{address}/invite/")
        assert "172.17" not in site.log
        assert "Traceback" not in site.log
        site.kill()

        site.command = TREEHOUSE
        site.start()
        assert "make party" in ada.get(ada.create()).text
        with pytest.raises(httpx.ConnectError):
            bob.get("/")


def test_a_party_is_refused_on_an_https_site(tmp_path):
    refused = Server(tmp_path / "data", SQLITE | {"SITE_URL": "https://club.test"}).run("party")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "SITE_URL" in refused.stderr
