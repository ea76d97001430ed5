import gc
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from games import solver
from games.club import identity
from games.data_dir import data_dir
from games.models import Player
from games.web import site
from tests.background import mail_after, post_office, subscribe, wait  # noqa: F401
from tests.people import Person, seat_table
from tests.servers import Server, copy_migrated_database, postgres_url, shared_tables

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


# Of the browser tests, only these depend on how the database behaves.
BROWSER_TESTS_OF_THE_DATABASE = ("test_following.py", "test_whole_games.py")


def pytest_addoption(parser):
    parser.addoption("--database-only", action="store_true", help="skip what no database affects")


def pytest_itemcollected(item):
    """Mark the tests of `make test-live`. A file that imports `Server` starts one of its own."""
    uses_shared_server = "server" in item.fixturenames
    if uses_shared_server or item.path.parent.name == "browser" or hasattr(item.module, "Server"):
        item.add_marker("live")


def pytest_collection_modifyitems(config, items):
    if config.getoption("database_only"):
        config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
        items[:] = filter(_uses_database, items)


def pytest_collection_finish():
    """All that is loaded by now stays, so the garbage collector need not walk it again."""
    gc.freeze()
    gc.set_threshold(10_000)


def _uses_database(item):
    if item.path.parent.name == "browser":
        is_listed = item.path.name in BROWSER_TESTS_OF_THE_DATABASE
        return is_listed and not item.get_closest_marker("engines")
    # A test that starts a server of its own does so in a temporary folder.
    fixtures = {"db", "transactional_db", "tmp_path_factory"} & set(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db"))


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, start from a copy of a migrated database, which saves seconds on every run."""
    if not postgres_url():
        copy_migrated_database(Path(connection.settings_dict["TEST"]["NAME"]))
    return not postgres_url()


@pytest.fixture(scope="session")
def solved():
    """The solver's tables are in the data folder."""
    with mock.patch.dict(os.environ, TREEHOUSE_DATA_DIR=str(shared_tables().parent)):
        solver.prepare()
    shutil.copytree(shared_tables(), data_dir() / "solver", dirs_exist_ok=True)


@pytest.fixture(autouse=True)
def default_site():
    """The copy of the site's details is a file, so it is not rolled back with the database."""
    if site.current() != site.Site():
        site.store(site.Site())


@pytest.fixture(autouse=True)
def default_language():
    """A request of the test client leaves its language active."""
    translation.deactivate()


@pytest.fixture
def close_site(db):
    """Makes the site members only or, given False, open again."""

    def close(members_only=True):
        identity.set_members_only(members_only)
        identity.refresh_copy()

    return close


@pytest.fixture
def person(db):
    """Makes visitors, each with a browser's worth of cookies."""
    return Person


@pytest.fixture
def member(db):
    """Makes visitors who are logged in to an account of that name."""

    def logged_in(name):
        person, user = Person(name), User.objects.create_user(name)
        Player.objects.get_or_create(user=user, defaults={"name": name})
        person.client.force_login(user)
        return person

    return logged_in


@pytest.fixture
def table(db):
    """Makes a game in play in which seat 1 moves first. See `seat_table`."""
    return seat_table


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `treehouse`, shared by the tests that need no special settings."""
    folder = tmp_path_factory.mktemp("server") / "data"
    env = {"TREEHOUSE_RATE_LIMITS": "off", "TREEHOUSE_WORKERS": "1", "EMAIL_URL": "consolemail://"}
    with Server(folder, env) as running:
        yield running
