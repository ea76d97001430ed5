"""A site goes on after its backup, and is then restored: on a new machine, and over its data."""

import re
import shutil
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.accounts.second_step import is_logged_in
from tests.accounts.steps import PASSWORD, log_in, recovery_path, sign_up
from tests.people import Person, soup
from tests.servers import Server

NEW_PASSWORD = "two large pyramids"
BEFORE = """
from allauth.account.forms import default_token_generator
from games.club import invitations
bob = User.objects.get(username="bob")
Authenticator.objects.create(user=User.objects.create_user("cy"), type="totp", data={"secret": "a"})
User.objects.create_user("dee")
print(ApiToken.objects.issue(bob.player), ApiToken.objects.issue(Player.objects.get(name="Gus")))
print(invitations.make(None, "", 1, 14).get_absolute_url())
print(f"/accounts/password/reset/key/{bob.pk}-{default_token_generator.make_token(bob)}/")
"""
AFTER = """
from games.club import identity
ApiToken.objects.filter(player__user__isnull=False).delete()
Authenticator.objects.update(data={"secret": "b"})
User.objects.filter(username="cy").update(is_active=False)
User.objects.filter(username="dee").delete()
identity.set_members_only(True)
"""


def shell(server, code):
    result = server.run("shell", "-v0", "-c", code)
    assert result.returncode == 0, result.stderr
    return result.stdout


def token_status(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    return Person(site=server.url, headers=headers).get("/api/v1/me").status_code


def opens_reset_form(server, link):
    return bool(
        soup(Person(site=server.url, follow_redirects=True).get(link)).select("#id_password1")
    )


@pytest.fixture(scope="module")
def lost(tmp_path_factory):
    """The stopped site, with a backup from before all that its people did last."""
    folder = tmp_path_factory.mktemp("restoring")
    env = {"TREEHOUSE_WORKERS": "1", "TREEHOUSE_RATE_LIMITS": "off"}
    with Server(folder / "data", env) as server:
        ada, bob = (sign_up(Person(name, server.url), name) for name in ("ada", "bob"))
        gus, hal = Person("Gus", server.url), Person("Hal", server.url)
        single, match, waiting = (ada.create(rated="on", first_to=wins) for wins in (1, 3, 1))
        for game in (single, match):
            bob.join(game)
        guests_game = gus.create()
        hal.join(guests_game)
        old_link = recovery_path(gus)
        token, guests_token, invitation, reset_link = shell(server, BEFORE).split()
        assert opens_reset_form(server, reset_link)
        backup = folder / "site.backup"
        server.run("backup", str(backup)).check_returncode()

        bob.post(f"{single}resign/")
        assert "[Secret" in bob.get(f"{single}record.txt").text
        passwords = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        assert ada.post("/accounts/password/change/", **passwords).status_code == 302
        gus.post("/me/recovery-link/")
        assert recovery_path(gus) != old_link
        shell(server, AFTER)
        server.stop()
        yield SimpleNamespace(**locals())


@pytest.fixture(scope="module")
def elsewhere(lost):
    """Only the backup is left. It has the same port, so that the same browsers come to it."""
    with closing(Server(lost.folder / "new", lost.env | {"PORT": str(lost.server.port)})) as server:
        shutil.copytree(lost.server.data_dir / "static", server.data_dir / "static")
        result = server.run("restore", str(lost.backup))
        assert (result.returncode, result.stderr) == (0, "")
        server.report = result.stdout
        yield server


@pytest.fixture(scope="class")
def server(elsewhere):
    yield elsewhere.start()
    elsewhere.stop()


class TestOnANewMachine:
    def test_logins_tokens_and_secret_links_have_ended(self, lost, server):
        assert not is_logged_in(Person(site=server.url, cookies=dict(lost.bob.client.cookies)))
        assert token_status(server, lost.token) == 401
        assert Person(site=server.url).get(lost.invitation).status_code == 404
        assert not opens_reset_form(server, lost.reset_link)

    def test_unfinished_games_go_on_unrated_and_say_why(self, lost, server):
        ada, bob = Person(site=server.url), Person(site=server.url)
        log_in(ada, "ada"), log_in(bob, "bob")
        assert "not rated" in ada.look(lost.waiting).text
        bob.join(lost.waiting)
        bob.post(f"{lost.match}resign/")
        next_game = bob.get(f"/api/v1{lost.match[:-1]}").json()["match"]["id"]
        next_game = bob.get(f"/api/v1/matches/{next_game}").json()["games"][1]
        for game in (lost.single, lost.waiting, f"/games/{next_game}/"):
            assert "This game is not rated, as someone may know its dice." in bob.look(game).text
            state = bob.get(f"/api/v1{game[:-1]}").json()
            assert (state["status"], state["rated"]) == ("playing", False)
        fresh = ada.create(rated="on")
        bob.join(fresh)
        assert "not rated" not in bob.look(fresh).text
        assert server.run("audit").returncode == 0

    def test_no_guest_loses_their_games(self, lost, server):
        assert lost.hal.look(lost.guests_game)["you"] == "2"
        assert token_status(server, lost.guests_token) == 200
        gus = Person(site=server.url, cookies=dict(lost.gus.client.cookies))
        assert gus.look(lost.guests_game)["you"] == ""  # His new key was lost with the machine.
        gus = Person(site=server.url)
        gus.post(urlsplit(server.run("guest_link", "gus").stdout.split()[-1]).path)
        assert gus.look(lost.guests_game)["you"] == "1"
        assert "No guest has played as ada." in server.run("guest_link", "ada").stderr

    def test_it_says_what_it_rewound(self, server):
        assert re.match(r"Restored .*, of 20\d\d-\d\d-\d\d \d\d:\d\d UTC", server.report)
        for said in ("games: 4, of which 3 rated", "API tokens: bob.", "as no later data is here"):
            assert said in server.report
        assert "open to anyone" in server.report


def test_over_its_own_data_later_credentials_and_the_closed_door_stay(lost):
    server = lost.server
    (server.data_dir / "site.json").unlink()
    for is_first in (True, False):  # The second must not bring back what the first left out.
        report = server.run("restore", "--force", str(lost.backup)).stdout
        assert "The site is for members only." in report
        assert ("look at: cy." in report, "backup: dee." in report) == (is_first, is_first)
    assert shell(server, "print(Authenticator.objects.get().data)") == "{'secret': 'b'}\n"
    server.env["TREEHOUSE_ACCESS"] = "open"
    server.start()
    try:
        assert not is_logged_in(lost.bob)
        assert [token_status(server, t) for t in (lost.token, lost.guests_token)] == [401, 401]
        passwords = (PASSWORD, NEW_PASSWORD)
        logins = [log_in(Person(site=server.url), "ada", each).is_redirect for each in passwords]
        assert logins == [False, True]
        thief = Person(site=server.url)
        thief.post(lost.old_link)
        assert [each.look(lost.guests_game)["you"] for each in (thief, lost.gus)] == ["", "1"]
    finally:
        server.stop()


def test_an_older_database_lends_a_newer_backup_no_credential(lost, elsewhere, tmp_path):
    with closing(Server(tmp_path / "data")) as standby:
        standby.run("restore", "--moving", str(lost.backup)).check_returncode()
        shell(elsewhere, "User.objects.update(password='later')")
        elsewhere.run("backup", str(tmp_path / "later")).check_returncode()
        standby.run("restore", "--force", str(tmp_path / "later")).check_returncode()
        assert shell(standby, "print({u.password for u in User.objects.all()})") == "{'later'}\n"


@pytest.mark.parametrize("known_by", ["the variable", "the copy"])
def test_an_open_backup_does_not_open_a_closed_site_whose_database_is_ruined(
    lost, tmp_path, known_by
):
    server = Server(tmp_path / "data", {"DATABASE_URL": ""})
    if known_by == "the copy":
        shell(server, "from games.web import site; site.store(site.Site(members_only=True))")
    else:
        server.data_dir.mkdir()
        server.env["TREEHOUSE_ACCESS"] = "members"
    (server.data_dir / "treehouse.sqlite3").write_text("Ruined. " * 100)
    server.run("restore", "--force", "--moving", str(lost.backup)).check_returncode()
    assert shell(server, "print(Identity.objects.get().members_only)") == "True\n"
