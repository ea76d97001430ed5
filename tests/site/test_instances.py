"""Two instances on one PostgreSQL, which these tests may restart, are one site."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from types import SimpleNamespace

import pytest

from games.web.limits import NEW_GAMES_BY_PLAYER
from tests.postgres import Cluster, programs
from tests.servers import Server, postgres_url, wait_for
from tests.site.browsers import Browser, Match, events

pytestmark = pytest.mark.skipif(
    not (postgres_url() and programs()), reason="Runs on PostgreSQL: use .ci/postgres."
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("instances")
    with Cluster() as cluster:
        env = {
            "DATABASE_URL": cluster.url,
            "SECRET_KEY": "one key for both instances " * 2,
            "TREEHOUSE_NOTIFY_DELAY": "0",
            "EMAIL_URL": "consolemail://",
        }
        with closing(Server(folder / "a", env)) as a, closing(Server(folder / "b", env)) as b:
            for instance in [a.launch(), b.launch()]:
                instance.wait_until_ready()
            yield SimpleNamespace(a=a, b=b, cluster=cluster, log=lambda: a.log + b.log)


def query(site, statement):
    import psycopg

    with psycopg.connect(site.cluster.url) as connection:
        return connection.execute(statement).fetchall()


def test_starting_both_at_once_migrates_once(site):
    counts = query(site, "SELECT count(*) FROM django_migrations GROUP BY app, name")
    assert set(counts) == {(1,)}
    assert "Traceback" not in site.log()


def test_a_move_on_one_reaches_a_stream_on_the_other(site):
    match = Match.start(site.a.url)
    with events(site.b.url, match.path) as versions:
        version = next(versions)
        match.move()
        assert next(versions) == version + 1


def test_moves_that_race_through_both_make_one_move(site):
    match = Match.start(site.a.url)
    mover, table = match.mover()
    tabs = [Browser(instance.url) for instance in [site.a, site.b] * 10]
    for tab in tabs:
        tab.http.cookies = mover.http.cookies
    with ThreadPoolExecutor(len(tabs)) as pool:
        answers = pool.map(lambda tab: tab.move(match.path, table.moves[0], 0).status_code, tabs)
        assert sorted(answers) == [302] + [409] * 19
    assert mover.table(match.path).turn == 1


def test_a_notice_is_sent_once(site):
    ada, bob = Browser(site.a.url, "Ada"), Browser(site.b.url, "Bob")
    match = Match(ada.create(), (ada, bob))
    ada.post("/me/email/", email="ada@club.test")
    link = wait_for(lambda: re.search(r"http://[^/\s]+(/\S*/t/[^/\s]+/)", site.log()))
    assert ada.post(link[1]).status_code < 400

    def notices():
        return site.log().count("To: ada@club.test") - 1

    bob.join(match.path)
    if match.mover()[0] is bob:
        match.move()
    wait_for(notices)
    for instance in (site.a, site.b):  # A clean stop finishes whatever work was claimed.
        instance.stop()
    sent = notices()
    for instance in [site.a.launch(), site.b.launch()]:
        instance.wait_until_ready()
    assert sent == 1


def test_both_recover_by_themselves_when_postgresql_restarts(site):
    match = Match.start(site.a.url)
    with events(site.b.url, match.path) as versions:
        version = next(versions)
        site.cluster.stop()
        try:
            for path in ("/healthz", match.path, f"{match.path}events"):
                assert match.browsers[0].get(path).status_code == 503
        finally:
            site.cluster.start()
        for number in (1, 2):
            if match.mover()[1].moves:
                match.move()
                assert next(versions) == version + number
    assert all(Browser(site.b.url).get(match.path).is_success for _ in range(10))
    assert "Cannot use the database" in site.log()
    assert "Traceback" not in site.log()


def test_the_limit_on_logging_in_is_shared(site):
    password = "three green pyramids"
    Browser(site.a.url).post(
        "/accounts/signup/", username="cy", password1=password, password2=password
    )

    def log_in(instance, password):
        return Browser(instance.url).post("/accounts/login/", login="cy", password=password)

    assert log_in(site.b, password).is_redirect
    assert any("too many" in log_in(site.a, "wrong").text.lower() for _ in range(50))
    assert not log_in(site.b, password).is_redirect


def test_the_limit_on_creating_games_is_shared(site):
    a, b = Browser(site.a.url), Browser(site.b.url)
    b.http = a.http  # One player, whom a load balancer sends to each instance in turn.
    hosts = cycle([a, b])
    form = {"name": "Ada", "players": 2, "rules": "basic"}
    made = 0
    while (answer := next(hosts).post("/games/new/", **form)).is_redirect:
        made += 1
        assert made <= NEW_GAMES_BY_PLAYER.times + 1  # The first is made before there is a player.
    assert answer.status_code == next(hosts).post("/games/new/", **form).status_code == 429
