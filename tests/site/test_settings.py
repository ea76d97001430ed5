import json
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from games.web.site import NO_MAIL_BACKEND
from tests.servers import Server
from treehouse_site.server.private_files import SECRET_KEY_FILE, stored_secret_key
from treehouse_site.settings import environment, services

PRINT_SETTINGS = """
import json, treehouse_site.settings as settings
print(json.dumps({k: v for k, v in vars(settings).items() if k.isupper()}, default=str))
"""


@pytest.fixture
def load(tmp_path):
    def load(**env):
        command = [sys.executable, "-c", PRINT_SETTINGS]
        return Server(tmp_path / "data", {"DATABASE_URL": "", "PORT": "8000"} | env, command).run()

    return load


def test_the_defaults_suit_a_laptop(load):
    settings = json.loads(load().stdout)
    assert settings["SITE_URL"] == "http://127.0.0.1:8000"
    assert set(settings["ALLOWED_HOSTS"]) == {"127.0.0.1", "localhost", "[::1]"}
    assert (settings["NOTIFY_DELAY"], settings["RATE_LIMITS"]) == (120, True)
    assert not settings["DEBUG"]
    assert not settings["SESSION_COOKIE_SECURE"]
    assert settings["OUTBOX_BACKEND"] == NO_MAIL_BACKEND


def test_listening_everywhere_lets_in_any_host_until_the_site_has_an_address(load):
    assert json.loads(load(TREEHOUSE_HOST="0.0.0.0").stdout)["ALLOWED_HOSTS"] == ["*"]
    named = json.loads(load(TREEHOUSE_HOST="0.0.0.0", SITE_URL="http://club.test:81/").stdout)
    assert named["SITE_URL"] == "http://club.test:81"
    assert "*" not in named["ALLOWED_HOSTS"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "70000"),
        ("TREEHOUSE_WORKERS", "many"),
        ("TREEHOUSE_NOTIFY_DELAY", "nan"),
        ("TREEHOUSE_RATE_LIMITS", "perhaps"),
        ("TREEHOUSE_TRUSTED_PROXIES", "nginx"),
        ("EMAIL_URL", "pigeon://loft"),
    ],
)
def test_a_bad_variable_is_named(load, name, value):
    assert f"ImproperlyConfigured: {name} must " in load(**{name: value}).stderr


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://Club.Test:443/", "https://club.test"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("https://żółw.test", "https://xn--w-uga1v8h.test"),
    ],
)
def test_site_url_is_spelled_as_browsers_spell_it(monkeypatch, given, origin):
    monkeypatch.setenv("SITE_URL", given)
    assert environment.origin("SITE_URL") == origin


@pytest.mark.parametrize("url", ["club.test", "https://", "https://a.test/games", "http://a:b"])
def test_site_url_must_be_a_bare_address(monkeypatch, url):
    monkeypatch.setenv("SITE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="SITE_URL must"):
        environment.origin("SITE_URL")


@pytest.mark.parametrize(
    "url", ["hunter2", "mysql://a:hunter2@h/d", "postgres://a:hunter2@h:x/d", "postgres://[hunter2"]
)
def test_a_bad_database_url_is_refused_without_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must") as refusal:
        services.database(url, Path("unused"))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://mail.test", 25, []),
        ("smtp+tls://mail.test", 587, ["use_tls"]),
        ("smtp+ssl://mail.test", 465, ["use_ssl"]),
        ("smtps://mail.test", 465, ["use_ssl"]),
        ("smtps://mail.test:587", 587, ["use_tls"]),
    ],
)
def test_a_mail_server_has_its_usual_port_and_encryption(url, port, encryption):
    _, options = services.email(url)
    assert options["port"] == port
    assert [name for name in ("use_ssl", "use_tls") if options[name]] == encryption


@pytest.mark.parametrize("password", ["a/b", "12/b", "/a", "a?b", "a#b", "a@b/c", "a:b", "[a]+%"])
@pytest.mark.parametrize("spell", [str, partial(quote, safe="")], ids=["bare", "escaped"])
def test_a_password_may_hold_any_punctuation(password, spell):
    login = f"me@club.test:{spell(password)}"
    _, mail = services.email(f"smtp+tls://{login}@mail.test:2525")
    read = [mail[name] for name in ("username", "password", "host", "port")]
    assert read == ["me@club.test", password, "mail.test", 2525]
    database = services.database(f"postgres://{login}@db.test/games?sslmode=require", Path())
    read = [database[name] for name in ("USER", "PASSWORD", "HOST", "NAME")]
    assert read == ["me@club.test", password, "db.test", "games"]


@pytest.mark.parametrize(
    ("url", "host", "name"),
    [
        ("postgres://a:b@db.test/one@two", "db.test", "one@two"),
        ("postgres://db.test:5432/games?user=a@b&sslrootcert=/etc/ca.pem", "db.test", "games"),
        ("postgres://a:b@db.test/games?user=a@b&sslrootcert=/etc/ca.pem", "db.test", "games"),
        ("postgres://a:b@%2Frun%2Fpostgresql/games", "/run/postgresql", "games"),
    ],
)
def test_an_at_sign_after_the_host_does_not_end_the_login(url, host, name):
    database = services.database(url, Path())
    assert (unquote(database["HOST"]), database["NAME"]) == (host, name)


@pytest.mark.django_db
def test_commits_are_durable():
    question, answer = {
        "sqlite": ("PRAGMA synchronous", 2),  # FULL
        "postgresql": ("SHOW synchronous_commit", "on"),
    }[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(question)
        assert cursor.fetchone() == (answer,)


def test_racing_starts_agree_on_one_private_key(tmp_path):
    folder = tmp_path / "new"
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(stored_secret_key, [folder] * 16))
    assert len(key) >= 50
    assert [file.name for file in folder.iterdir()] == [SECRET_KEY_FILE]
    assert stat.S_IMODE((folder / SECRET_KEY_FILE).stat().st_mode) == 0o600


def test_an_https_site_passes_the_deployment_checks(tmp_path):
    site = Server(tmp_path / "data", {"SITE_URL": "https://club.test", "DATABASE_URL": ""})
    checked = site.run("check", "--deploy", "--fail-level=WARNING")
    assert checked.returncode == 0, checked.stderr
