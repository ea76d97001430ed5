"""The `treehouse` command: how it fails, stops and mends itself."""

import resource
import signal
import socket
import stat
import sys
from contextlib import suppress

import psutil
import pytest

from tests.servers import TREEHOUSE, Server, free_port, wait_for
from tests.site.browsers import Browser, Match, events

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's process controls.")


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("command") / "data", {"DATABASE_URL": ""}) as server:
        yield server


@pytest.fixture
def site(own_server):
    """A server that a test may stop."""
    if not own_server.listening():
        own_server.kill()
        own_server.start()
    return own_server


def children(site):
    return psutil.Process(site.process.pid).children()


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def failure(data_dir, **env):
    """The one line with which the command gives up."""
    result = Server(data_dir, {"DATABASE_URL": ""} | env).run()
    assert (result.returncode, result.stdout) == (1, "")
    (sentence,) = result.stderr.splitlines()
    return sentence


def test_a_port_that_another_treehouse_has_is_not_shared(site, tmp_path):
    assert f"Port {site.port} is already in use" in failure(tmp_path / "data", PORT=str(site.port))


def test_an_unusable_data_folder_is_one_sentence(tmp_path):
    (tmp_path / "data").write_text("A file, which stops even root.")
    assert "Cannot write to the data folder" in failure(tmp_path / "data")


def test_a_malformed_database_url_is_one_sentence(tmp_path):
    assert "DATABASE_URL must look like" in failure(tmp_path / "data", DATABASE_URL="oops")


def test_an_absent_database_is_one_sentence_without_the_password(tmp_path):
    pytest.importorskip("psycopg")
    sentence = failure(
        tmp_path / "data", DATABASE_URL=f"postgres://a:hunter2@127.0.0.1:{free_port()}/b"
    )
    assert "DATABASE_URL" in sentence
    assert "refused" in sentence
    assert "hunter2" not in sentence


def test_a_damaged_database_is_one_sentence(tmp_path):
    (tmp_path / "treehouse.sqlite3").write_text("Not SQLite. " * 100)
    assert "not a database" in failure(tmp_path)


def test_a_full_disk_is_one_sentence(tmp_path):
    (tmp_path / "cramped.py").write_text(
        "from treehouse_site.settings import *\n"
        "DATABASES['default']['OPTIONS']['init_command'] += '; PRAGMA max_page_count=8'\n"
    )
    sentence = failure(tmp_path / "data", DJANGO_SETTINGS_MODULE="cramped")
    assert sentence.endswith("treehouse.sqlite3 is full: free some space there.")


ON_WINDOWS = """
import sys
sys.modules["fcntl"] = sys.modules["resource"] = None  # Importing these now fails.
from treehouse_site.cli import main
sys.platform = "win32"
main()
"""


@pytest.mark.parametrize("arguments", [[], ["verify", "record.txt"]])
def test_native_windows_is_refused_in_one_sentence(tmp_path, arguments):
    command = [sys.executable, "-c", ON_WINDOWS]
    result = Server(tmp_path / "data", {"DATABASE_URL": ""}, command).run(*arguments)
    (sentence,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "Linux, macOS or WSL" in sentence


def test_a_letter_that_the_terminal_lacks_is_escaped(tmp_path):
    site = Server(tmp_path / "data", {"DATABASE_URL": "", "PYTHONIOENCODING": "ascii"})
    assert site.run("shell", "-v0", "-c", "print('Łucja')").stdout == "\\u0141ucja\n"


def test_the_database_is_private(site):
    assert stat.S_IMODE((site.data_dir / "treehouse.sqlite3").stat().st_mode) == 0o600


def test_every_command_makes_secrets_private_and_mends_older_files(tmp_path):
    def readable_by_others():
        return [file.name for file in tmp_path.rglob("*") if file.stat().st_mode & 0o077]

    lax = ["sh", "-c", 'umask 022; exec "$@"', "sh", *TREEHOUSE]
    site = Server(tmp_path / "data", {"DATABASE_URL": ""}, lax)
    site.run("migrate").check_returncode()
    site.run("dumpdata", "auth", "--output", "accounts.json").check_returncode()
    assert readable_by_others() == []

    (site.data_dir / "backups").mkdir()
    (site.data_dir / "backups").chmod(0o755)
    older = ["secret-key", "treehouse.sqlite3", "treehouse.sqlite3-wal", "backups/old.backup"]
    for name in older:
        (site.data_dir / name).touch()
        (site.data_dir / name).chmod(0o644)
    site.run("check").check_returncode()
    assert readable_by_others() == []


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Needs psutil's rlimit.")
def test_a_move_that_cannot_be_written_is_refused_and_can_be_made_later(site):
    match = Match.start(site.url)
    browser, table = match.mover()
    limits = {child: child.rlimit(resource.RLIMIT_FSIZE) for child in children(site)}
    for child, (_, hard) in limits.items():
        child.rlimit(resource.RLIMIT_FSIZE, (site.log_file.stat().st_size + 2000, hard))
    refused = browser.move(match.path, table.moves[0], 0)
    for child, limit in limits.items():
        child.rlimit(resource.RLIMIT_FSIZE, limit)
    assert refused.status_code == 503
    assert "try again in a minute" in refused.text
    assert "Cannot use the database" in site.log
    assert "Traceback" not in site.log
    assert browser.move(match.path, table.moves[0], 0).is_redirect
    wait_for(lambda: browser.get("/healthz").is_success)


@linux_only
def test_children_that_die_are_restarted_every_time(site):
    for _ in range(2):
        victims = children(site)
        for child in victims:
            child.kill()
        wait_for(lambda old=victims: len(set(children(site)) - set(old)) == len(old))
        wait_for(site.listening)
        assert Browser(site.url).get("/healthz").is_success


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_streams_answers_open_requests_and_stops_all_processes(site, number):
    game, processes, earlier = Browser(site.url).create(), children(site), len(site.log)
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as late:
        late.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1\r\n\r\n")
        with events(site.url, game) as versions:
            next(versions)
            site.process.send_signal(number)
            assert list(versions) == []
        late.sendall(b"x")
        assert b" 200 " in late.makefile("rb").readline()
    assert site.process.wait(30) == 0
    site.stop()
    wait_for(lambda: all(map(ended, processes)))
    assert "Traceback" not in site.log[earlier:]
    assert "web-1" not in site.log[earlier:]


@linux_only
def test_a_child_that_will_not_stop_is_killed(site):
    processes = children(site)
    processes[0].suspend()
    site.stop()
    assert all(map(ended, processes))
    assert "did not stop in time" in site.log


def test_no_child_outlives_a_killed_parent(site):
    processes = children(site)
    site.process.kill()
    wait_for(lambda: all(map(ended, processes)))
    site.kill()


def test_unchanged_static_files_are_not_collected_again(site):
    manifest = site.data_dir / "static/staticfiles.json"
    written = manifest.stat().st_mtime_ns
    site.stop()
    site.start()
    assert manifest.stat().st_mtime_ns == written
