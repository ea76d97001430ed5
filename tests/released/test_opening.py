"""What each release wrote still opens, whole. Its keys and passwords exist only for this test."""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.apps import apps

from tests.accounts.second_step import SECOND_STEP, is_logged_in
from tests.accounts.steps import try_sign_up
from tests.people import Person, play_out, soup
from tests.servers import Server, postgres_url, wait_for

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/site.backup"))

# Gives the site's database the tables and rows that the release had, with no later migration.
LAY_OUT_AS_RELEASED = """
from pathlib import Path
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from treehouse_site.backups import databases

with databases.attached(Path("unpacked/treehouse.sqlite3")) as old:
    released = list(MigrationExecutor(connections[old]).loader.applied_migrations)
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in plan if (step.app_label, step.name) in released]
    databases.apps = executor.migrate(released, plan).apps
    databases.copy_rows(old, "default")
"""


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture(scope="module", params=["upgraded in place", "moved", "restored"])
def site(request, release, tmp_path_factory):
    folder, backup = tmp_path_factory.mktemp("released"), release / "site.backup"
    with closing(Server(folder / "data")) as server:
        server.was_rewound = request.param == "restored"
        if request.param != "upgraded in place":
            flags = [] if server.was_rewound else ["--moving"]
            restored = server.run("restore", *flags, str(backup))
            assert restored.returncode == 0, restored.stderr
        elif postgres_url():
            zipfile.ZipFile(backup).extract("secret-key", server.data_dir)
            zipfile.ZipFile(backup).extractall(folder / "unpacked")
            laid_out = server.run("shell", "-v0", "-c", LAY_OUT_AS_RELEASED)
            assert laid_out.returncode == 0, laid_out.stderr
        else:
            zipfile.ZipFile(backup).extractall(server.data_dir)
        yield server.start()


def since_1_1(facts, topic):
    return facts.get(topic) or pytest.skip(f"This release had no {topic}.")


def logged_in(site, account):
    person = Person(site=site.url)
    person.post("/accounts/login/", login=account["login"], password=account["password"])
    return person


def test_each_release_is_there_to_open():
    assert [release.name for release in RELEASES] == ["1.0", "1.1"]


def test_migrating_loses_no_row(release, tmp_path):
    def counts():
        with closing(sqlite3.connect(tmp_path / "data" / "treehouse.sqlite3")) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            return {
                name: database.execute(f'SELECT COUNT(*) FROM "{name}"').fetchone()[0]
                for (name,) in tables.fetchall()
            }

    zipfile.ZipFile(release / "site.backup").extractall(tmp_path / "data")
    before = counts()
    assert Server(tmp_path / "data", {"DATABASE_URL": ""}).run("migrate").returncode == 0
    after = counts()
    assert before["games_move"] > 0
    del before["account_emailaddress"]  # Its rows are merged into the mailboxes.
    del before["games_carriedwins"]  # A circle's score is counted from its games.
    assert [name for name in before if after.get(name, 0) < before[name]] == []
    assert before.keys() - after.keys() <= {"treehouse_cache"}
    with closing(sqlite3.connect(tmp_path / "data" / "treehouse.sqlite3")) as database:
        content_types = set(database.execute("SELECT app_label, model FROM django_content_type"))
    assert content_types == {
        (model._meta.app_label, model._meta.model_name) for model in apps.get_models()
    }


def test_every_game_has_the_record_that_it_had(site, facts, tmp_path):
    reader = Person(site=site.url)
    assert {game: reader.get(f"{game}record.txt").text for game in facts["records"]} == facts[
        "records"
    ]
    assert site.run("audit").returncode == 0
    finished = [text for text in facts["records"].values() if "[Secret" in text]
    (tmp_path / "games.txt").write_text("\n".join(finished))
    assert site.run("verify", str(tmp_path / "games.txt")).returncode == 0


def test_old_games_count_towards_a_profile(site, facts):
    """One game is too few for a profile to show figures, so this reads the stored totals."""
    read = f"""
from games.study.models import Career
for career in Career.objects.filter(player__user__username={facts["account"]["login"]!r}):
    print(career.totals["reviewed"], any(key.endswith(".choices") for key in career.totals))
"""
    assert wait_for(lambda: "1 True" in site.run("shell", "-c", read).stdout.splitlines())


def test_only_a_plain_restore_makes_games_unrated(site, facts):
    reader = Person(site=site.url)
    games = {game: reader.get(f"/api/v1{game[:-1]}").json() for game in facts["records"]}
    unfinished = [game for game, state in games.items() if state["status"] != "finished"]
    noted = [game for game in games if soup(reader.get(game)).select("#restored-note")]
    assert noted == (unfinished if site.was_rewound else [])
    assert any(games[game]["rated"] for game in unfinished) != site.was_rewound


def test_every_way_in_still_works_and_play_goes_on(site, facts):
    guest, account = facts["guest"], facts["account"]
    by_cookie = Person(site=site.url, cookies={"guest": guest["cookie"]})
    by_link, by_password = Person(site=site.url), Person(site=site.url)
    by_link.post(urlsplit(guest["recovery_link"]).path)
    by_password.post("/accounts/login/", login=account["login"], password=account["password"])
    for person, known in [(by_cookie, guest), (by_link, guest), (by_password, account)]:
        assert {game: person.look(game)["you"] for game in known["seats"]} == known["seats"]
    token = {"Authorization": f"Bearer {facts['api_token']}"}
    assert by_link.client.get("/api/v1/games", headers=token).status_code == 200

    by_link.game_url = next(game for game, text in facts["records"].items() if "Violet" in text)
    assert play_out(by_link)["winners"]


def test_old_games_get_their_skill_figure(site, facts):
    person = logged_in(site, facts["account"])

    def figures():
        return [row["skill"] for row in person.get("/me/data.json").json()["performances"]]

    assert figures()
    wait_for(lambda: None not in figures())


def test_old_games_are_gathered_into_circles(site, facts, release):
    def circles(person):
        links = soup(person.get("/with/")).select(".people > li > a")
        return {link.b.text: soup(person.get(link["href"])) for link in links}

    red = logged_in(site, facts["account"])
    assert not soup(red.get("/")).select(".left-message")
    page = circles(red)["blue"]
    wins = [total.text.split()[-1] for total in page.select(".total")]
    assert wins == {"1.0": ["0", "1"], "1.1": ["1", "0"]}[release.name]
    assert [line.text for line in page.select("#said .words")] == ["Dobra gra!"]
    # The guest has played those two as well, but only at a larger table.
    guests = circles(Person(site=site.url, cookies={"guest": facts["guest"]["cookie"]}))
    assert sorted(guests) == ["Green", "red, blue and Green"]
    assert not any(each.select("#said .words") for each in guests.values())


@pytest.mark.parametrize("topic", ["matches", "tournaments"])
def test_results_stand_as_they_stood(site, facts, topic):
    for path, before in since_1_1(facts, topic).items():
        now = Person(site=site.url).get(f"/api/v1{path[:-1]}").json()
        assert_kept(before, now)


def assert_kept(before, now):
    """A later release may add fields. Links name the port, and the worker fills in skill later."""
    if isinstance(before, dict):
        for name in before.keys() - {"url", "skill"}:
            assert_kept(before[name], now[name])
    elif isinstance(before, list):
        for pair in zip(before, now, strict=True):
            assert_kept(*pair)
    else:
        assert now == before


def test_answers_to_puzzles_are_kept(site, facts):
    before = since_1_1(facts, "puzzles")
    assert_kept(before, logged_in(site, facts["account"]).get("/me/data.json").json())


def test_addresses_keep_their_state(site, facts):
    guest = Person(site=site.url, cookies={"guest": facts["guest"]["cookie"]})
    [mailbox] = guest.get("/me/data.json").json()["mail"]
    assert (mailbox["address"], mailbox["asked_address"]) == ("", "guest@example.org")
    if address := facts.get("club", {}).get("owner", {}).get("address"):
        assert "already belongs" in try_sign_up(Person(site=site.url), "Eve", email=address).text


def test_the_club_keeps_its_name_and_logo_and_its_owner_their_second_step(site, facts):
    club = since_1_1(facts, "club")
    owner = logged_in(site, club["owner"])
    assert not is_logged_in(owner)
    owner.post(SECOND_STEP, code=club["owner"]["recovery_codes"][0])
    assert owner.get("/desk/site/").status_code == 200
    assert club["owner"]["address"] in owner.get("/me/data.json").text

    visitor = Person(site=site.url)
    first_page = soup(visitor.get("/"))
    assert all(club[each] in str(first_page) for each in ("name", "welcome", "contact"))
    assert visitor.get(first_page.select_one("img.logo")["src"]).content.startswith(b"\x89PNG")
    invitation = visitor.get(urlsplit(club["invitation"]).path)
    assert invitation.status_code == (404 if site.was_rewound else 200)
