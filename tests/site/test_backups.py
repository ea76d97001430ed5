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

from tests.servers import Server, postgres_url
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
    """The site, moved to the suite's database."""
    with closing(Server(tmp_path_factory.mktemp("restored") / "data")) as site:
        result = site.run("restore", "--moving", str(saved.file))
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

    restored.run("restore", "--force", "--moving", str(saved.file)).check_returncode()
    restored.run("backup", str(tmp_path / "again")).check_returncode()
    assert contents(tmp_path / "again", tmp_path / "a") == contents(saved.file, tmp_path / "b")


def test_a_ruined_database_can_be_restored_over(saved, tmp_path):
    (tmp_path / "treehouse.sqlite3").write_text("Ruined. " * 100)
    site = Server(tmp_path, {"DATABASE_URL": ""})
    site.run("restore", "--force", "--moving", str(saved.file)).check_returncode()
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
    assert not (tmp_path / "data/backup-failure").exists()


def overwrite_page(database, name, change):
    """Change the first page of a table or an index behind SQLite's back."""
    with closing(sqlite3.connect(database)) as opened:
        (size,) = opened.execute("PRAGMA page_size").fetchone()
        (page,) = opened.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [name]
        ).fetchone()
    content, start = bytearray(database.read_bytes()), (page - 1) * size
    content[start : start + size] = change(content[start : start + size])
    database.write_bytes(content)


def lose_a_game(database):
    with closing(sqlite3.connect(database)) as opened, opened:
        opened.execute("DELETE FROM games_game WHERE id = 1")


DAMAGE = {
    "a page of moves": lambda file: overwrite_page(file, "games_move", lambda p: bytes(len(p))),
    "a page of players": lambda file: overwrite_page(file, "games_player", lambda p: bytes(len(p))),
    "an index": lambda file: overwrite_page(
        file, "sqlite_autoindex_auth_user_1", lambda page: page.replace(b"ada", b"eve")
    ),
    "a missing row": lose_a_game,
}
A_DAY_OF_BACKUPS = """
from django.utils import timezone
from games.club import daily_backups, health
from treehouse_site.jobs import back_up_if_due
back_up_if_due(timezone.now())
print(*(finding.text for finding in health.of_machine() if finding.level.name == "PROBLEM"))
"""


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_replaces_no_backup_and_the_desk_says_so(saved, tmp_path, damage):
    site = Server(tmp_path / "data", {"DATABASE_URL": "", "TREEHOUSE_BACKUPS_KEPT": "1"})
    zipfile.ZipFile(saved.file).extractall(site.data_dir)
    good = site.data_dir / "backups/daily-2020-01-01.backup"
    good.parent.mkdir()
    shutil.copy(saved.file, good)
    DAMAGE[damage](site.data_dir / "treehouse.sqlite3")

    daily = site.run("shell", "-c", A_DAY_OF_BACKUPS)
    assert "The database is damaged, so no new backup can be made." in daily.stdout
    assert good.name in daily.stdout
    by_hand = site.run("backup", str(good))
    assert (by_hand.returncode, "The database is damaged" in by_hand.stderr) == (1, True)
    assert (list(good.parent.iterdir()), good.read_bytes()) == ([good], saved.file.read_bytes())

    site.run("restore", "--force", str(good)).check_returncode()
    assert not (site.data_dir / "backup-failure").exists()


@pytest.mark.skipif(not postgres_url(), reason="Needs PostgreSQL.")
def test_postgresql_has_daily_backups_once_they_are_asked_for(saved, tmp_path):
    with closing(Server(tmp_path / "data")) as site:
        site.run("restore", "--moving", str(saved.file)).check_returncode()
        for kept, made in [("", 0), ("7", 1)]:
            site.env["TREEHOUSE_BACKUPS_KEPT"] = kept
            site.run("shell", "-c", A_DAY_OF_BACKUPS).check_returncode()
            assert len([*site.data_dir.glob("backups/daily-*.backup")]) == made


@pytest.mark.skipif(not postgres_url(), reason="Needs PostgreSQL.")
def test_a_copy_of_postgresql_is_checked_too(saved, tmp_path):
    lose_a_row = """
from django.db import connection
connection.cursor().execute("SET session_replication_role = replica; DELETE FROM auth_user")
"""
    with closing(Server(tmp_path / "data")) as site:
        site.run("restore", "--moving", str(saved.file)).check_returncode()
        good = shutil.copy(saved.file, tmp_path)
        site.run("shell", "-c", lose_a_row).check_returncode()
        result = site.run("backup", good)
        assert (result.returncode, "The database is damaged" in result.stderr) == (1, True)
        assert (tmp_path / saved.file.name).read_bytes() == saved.file.read_bytes()
        assert "is damaged" in site.run("shell", "-c", A_DAY_OF_BACKUPS).stdout
