"""On PostgreSQL, these also move a site there from SQLite, and back."""

import json
import random
import shutil
import sqlite3
import stat
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.apps import apps

from tests.servers import Server
from tests.site.browsers import Browser, Match

PASSWORD = "three green pyramids"


def contents(backup, folder):
    with zipfile.ZipFile(backup) as archive:
        return rows(archive.extract("treehouse.sqlite3", folder)), archive.read("secret-key")


def rows(file):
    """Every model's rows. JSON is compared by value, as PostgreSQL puts its keys in order."""

    def value(stored):
        return json.loads(stored) if str(stored).startswith('{"') else stored

    tables = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    with closing(sqlite3.connect(file)) as database:
        found = {
            table: [
                [*map(value, row)] for row in database.execute(f"SELECT * FROM {table} ORDER BY 1")
            ]
            for table in tables
        }
    assert found["games_move"]
    return found


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup of a SQLite site, taken while it was being played on, and that site's people."""
    folder = tmp_path_factory.mktemp("backups")
    with Server(folder / "data", {"DATABASE_URL": ""}) as site:
        member, over, paused = Browser(site.url), Match.start(site.url), Match.start(site.url)
        form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
        assert member.post("/accounts/signup/", **form).is_redirect
        members_game = member.create()
        over.finish(random.Random(1), most_moves=5)
        paused.move()
        assert back_up_during_play(site, folder / "site.backup").returncode == 0
        return SimpleNamespace(
            file=folder / "site.backup",
            member=member,
            members_game=members_game,
            records=[(match, match.record()) for match in (over, paused)],
            paused=paused,
        )


def back_up_during_play(site, file):
    done = threading.Event()

    def play():
        while not done.is_set():
            Match.start(site.url).finish(random.Random(2), most_moves=10)

    with ThreadPoolExecutor(1) as pool:
        player = pool.submit(play)
        result = site.run("backup", str(file))
        done.set()
        player.result()
    return result


@pytest.fixture(scope="module")
def restored(saved, tmp_path_factory):
    """A new site, on the suite's database."""
    with closing(Server(tmp_path_factory.mktemp("restored") / "data")) as site:
        result = site.run("restore", str(saved.file))
        assert (result.returncode, result.stderr) == (0, "")
        yield site


def test_a_backup_is_private(saved):
    assert stat.S_IMODE(saved.file.stat().st_mode) == 0o600


def test_games_logins_and_guest_cookies_all_come_through(saved, restored):
    assert restored.run("audit").returncode == 0
    restored.start()
    try:
        for match, record in saved.records:
            for browser in match.browsers:
                browser.url = restored.url
            assert match.record() == record
        saved.paused.move()
        saved.member.url = restored.url
        assert saved.member.table(saved.members_game).you == "1"
        login = Browser(restored.url).post("/accounts/login/", login="ada", password=PASSWORD)
        assert login.is_redirect
        Match.start(restored.url).move()  # New rows must not be given old ids.
        assert "is running" in restored.run("restore", "--force", str(saved.file)).stderr
    finally:
        restored.stop()


def test_only_force_and_a_sound_backup_replace_data_and_then_row_for_row(saved, restored, tmp_path):
    restored.run("shell", "-c", "Player.objects.create(name='Newcomer')").check_returncode()
    damaged, content = tmp_path / "damaged", saved.file.read_bytes()
    damaged.write_bytes(content[:500] + bytes(100) + content[600:])

    refusals = {"--force": [saved.file], "damaged": ["--force", damaged], "not a": [__file__]}
    for cause, arguments in refusals.items():
        result = restored.run("restore", *map(str, arguments))
        assert result.returncode == 1
        assert cause in result.stderr
    assert "Newcomer" in restored.run("dumpdata", "games.Player").stdout

    restored.run("restore", "--force", str(saved.file)).check_returncode()
    restored.run("backup", str(tmp_path / "again")).check_returncode()
    assert contents(tmp_path / "again", tmp_path / "a") == contents(saved.file, tmp_path / "b")


def test_a_ruined_database_can_be_restored_over(saved, tmp_path):
    (tmp_path / "treehouse.sqlite3").write_text("Ruined. " * 100)
    site = Server(tmp_path, {"DATABASE_URL": ""})
    site.run("restore", "--force", str(saved.file)).check_returncode()
    assert rows(tmp_path / "treehouse.sqlite3") == contents(saved.file, tmp_path / "unpacked")[0]


def test_a_backup_from_a_newer_version_is_refused(saved, tmp_path):
    with zipfile.ZipFile(saved.file) as archive:
        archive.extractall(tmp_path / "newer")
    with closing(sqlite3.connect(tmp_path / "newer/treehouse.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'games', '9999', '2099-01-01')"
        )
    newer = shutil.make_archive(tmp_path / "newer", "zip", tmp_path / "newer")
    assert (
        "newer version"
        in Server(tmp_path / "data", {"DATABASE_URL": ""}).run("restore", newer).stderr
    )


def test_a_backup_overwrites_nothing_but_a_backup(restored):
    key = restored.data_dir / "secret-key"
    before = key.read_text()
    assert "not a Treehouse backup" in restored.run("backup", str(key)).stderr
    assert key.read_text() == before


def test_backing_up_the_wrong_folder_fails_rather_than_saving_nothing(tmp_path):
    result = Server(tmp_path / "data", {"DATABASE_URL": ""}).run("backup", "site.backup")
    assert result.returncode == 1
    assert "no site to back up" in result.stderr
