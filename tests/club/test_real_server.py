"""A members' site from its first start, with two web processes. The front is part of this."""

import re
import shutil
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest

from tests.accounts.steps import PASSWORD
from tests.club.steps import accept, upload
from tests.people import HTMX, Person, soup
from tests.servers import Server, postgres_url, wait_for

SETTINGS = {"TREEHOUSE_ACCESS": "members", "TREEHOUSE_WORKERS": "2", "EMAIL_URL": "consolemail://"}


def visitor(server, **options):
    return Person(site=server.url, follow_redirects=False, **options)


def arrive(server, link, name):
    person, path = visitor(server), urlsplit(link).path
    assert person.get(path).status_code == 200
    assert accept(person, path, name).status_code == 302
    return person


def name_shown(server):
    """On a new connection, which either web process may take."""
    page = soup(visitor(server).get("/accounts/login/"))
    return page.select_one(".brand").get_text().strip()


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club") / "data", SETTINGS) as server:
        link = wait_for(lambda: re.search(r"no owner yet.* (\S+)\n", server.log))[1]
        assert server.log.startswith(f"Treehouse is running at {server.url}/\n")
        olive = arrive(server, link, "Olive")
        ada = arrive(server, server.run("invite").stdout.split()[-1], "ada")
        game = olive.create()
        ada.join(game)
        yield SimpleNamespace(server=server, olive=olive, ada=ada, game=game)


def stream_paths(game):
    return [f"{game}events", f"/live?follow={game.split('/')[2]}+{game}table/+0"]


def test_a_stranger_gets_no_stream_whether_or_not_the_game_exists(club):
    stranger = visitor(club.server, headers={"Authorization": "Bearer treehouse_0"})
    for path in (*stream_paths(club.game), *stream_paths(f"/games/{'A' * 16}/")):
        with stranger.client.stream("GET", path) as answer:
            assert answer.status_code == 403


def test_a_members_token_opens_a_stream(club):
    page = club.ada.post("/me/tokens/new/", name="Bot", password=PASSWORD)
    page = club.ada.get(page.headers["Location"]) if page.is_redirect else page
    headers = {"Authorization": "Bearer " + re.search(r"treehouse_[0-9a-f]{64}", page.text)[0]}
    with visitor(club.server, headers=headers).client.stream("GET", f"{club.game}events") as answer:
        assert next(answer.iter_lines()).startswith("data: ")


def test_logging_out_ends_open_streams_and_shared_drawings(club):
    game = club.olive.create(hotseat="on")
    # A new member, as one whose turn it is elsewhere gets a drawing of their own.
    page = club.olive.get(club.olive.post("/desk/invitations/").headers["Location"])
    watcher = arrive(club.server, soup(page).select_one("#link")["value"], "bob")
    # One connection, and so one process, which comes to know this reader as a watcher.
    old_tab = visitor(club.server, cookies=httpx.Cookies(dict(watcher.client.cookies)))
    poll = f"{game}table/?version=0"
    assert "Live-Audience" in old_tab.client.get(poll, headers=HTMX).headers
    events, live = (watcher.client.stream("GET", path) for path in stream_paths(game))
    with events as first, live as second:
        streams = [first.iter_lines(), second.iter_lines()]
        assert all(next(stream).startswith("data: ") for stream in streams)
        watcher.post("/accounts/logout/")
        club.olive.resign()
        assert [line for stream in streams for line in stream if line.startswith("data")] == []
    assert old_tab.client.get(poll, headers=HTMX).status_code == 403


def test_every_process_shows_a_new_name_at_once(club):
    for name in ("Elm Club", "Oak Club"):
        assert club.olive.post("/desk/site/", name=name, language="en").status_code == 302
        assert {name_shown(club.server) for _ in range(6)} == {name}
        assert f"· {name}</title>" in club.olive.get("/desk/health/").text  # The heavy process.
    club.olive.post("/desk/health/test-mail/", email="olive@example.org")
    wait_for(lambda: "Subject: [Oak Club] Test mail" in club.server.log)  # The worker.


@pytest.mark.skipif(not postgres_url(), reason="Only PostgreSQL is shared between machines.")
def test_another_machine_hears_of_a_new_name_without_its_worker(club, tmp_path):
    env = SETTINGS | {"DATABASE_URL": club.server.env["DATABASE_URL"], "TREEHOUSE_WORKERS": "1"}
    with Server(tmp_path / "data", env) as other:
        checked_in = other.data_dir / ".worker-seen"
        wait_for(checked_in.exists)
        first_check = checked_in.stat().st_mtime
        name_shown(other)
        club.olive.post("/desk/site/", name="Ash Club", language="en")
        wait_for(lambda: name_shown(other) == "Ash Club")
        assert checked_in.stat().st_mtime == first_check


def test_the_health_page_sees_the_worker_and_an_undeclared_proxy(club):
    def finding(name, **headers):
        page = soup(club.olive.client.get("/desk/health/", headers=headers))
        return page.select_one(f"[data-finding={name}]")

    wait_for(lambda: finding("worker")["data-level"] == "fine")
    assert finding("proxy") is None
    assert "127.0.0.1" in finding("proxy", **{"X-Forwarded-For": "192.0.2.1"}).get_text()


def send_logo(club, file):
    token = {"csrfmiddlewaretoken": club.olive.client.cookies["csrftoken"]}
    return club.olive.client.post("/desk/site/logo/", data=token, files={"logo": file})


@pytest.mark.skipif(bool(postgres_url()), reason="Only SQLite has daily backups.")
def test_the_workers_daily_backup_restores_the_whole_club(club, tmp_path):
    club.olive.post("/desk/site/", name="Yew Club", language="en")
    assert send_logo(club, upload(upload().read() + bytes(200_000)).read()).status_code == 302
    club.server.stop()
    for earlier in club.server.data_dir.glob("backups/*.backup"):
        earlier.unlink()
    club.server.start()
    [backup] = wait_for(lambda: list(club.server.data_dir.glob("backups/*.backup")))
    assert club.server.log.count("no owner yet") == 1
    club.server.stop()

    restored = Server(tmp_path / "data", {"PORT": str(club.server.port)})
    shutil.copytree(club.server.data_dir / "static", restored.data_dir / "static")
    assert restored.run("restore", str(backup)).returncode == 0
    with restored:
        assert name_shown(restored) == "Yew Club"
        assert club.ada.get(club.game).status_code == 302  # Still closed, and her login has ended.
        club.ada.post("/accounts/login/", login="ada", password=PASSWORD)
        assert club.ada.look(club.game)["you"] == "2"
        logo = soup(club.ada.get("/")).select_one(".brand img")["src"]
        assert club.ada.get(logo).content.startswith(b"\x89PNG")
