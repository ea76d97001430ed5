"""Whether a site is members only is stored, and every process goes by what is stored."""

from contextlib import closing
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.utils import timezone

from games.club import identity, invitations
from games.club.models import Invitation
from games.models import Player
from tests.people import Person
from tests.servers import Server, postgres_url, wait_for

SWITCH = "from games.club import identity; identity.set_members_only({})"


def is_closed(server):
    """Each request is on a new connection, which any web process may take."""
    answers = {Person(site=server.url).get("/accounts/signup/").status_code for _ in range(4)}
    assert answers in ({200}, {302})
    return answers == {302}


def test_only_a_start_with_the_variable_changes_the_mode(tmp_path):
    with closing(Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1"})) as server:
        for variable, closed in [("members", True), ("", True), ("open", False), ("", False)]:
            server.env["TREEHOUSE_ACCESS"] = variable
            assert is_closed(server.start()) == closed
            server.stop()
        assert server.log.count("This site is for members only.") == 1


def test_closing_a_running_site_shuts_out_pages_and_open_streams_on_every_machine(tmp_path):
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "2"}) as first:
        env = {"DATABASE_URL": first.env.get("DATABASE_URL", ""), "TREEHOUSE_WORKERS": "1"}
        with closing(Server(tmp_path / "other", env)) as other:
            server = other.start() if postgres_url() else first
            guest = Person(site=server.url)
            game = guest.create(hotseat="on")
            with guest.client.stream("GET", f"{game}events") as stream:
                lines = stream.iter_lines()
                assert next(lines).startswith("data: ")
                first.run("shell", "-c", SWITCH.format(True)).check_returncode()
                wait_for(lambda: guest.get(game).status_code == 302, seconds=10)
                stop = f"from games.play import turns; turns.stop({game.split('/')[2]!r})"
                first.run("shell", "-c", stop).check_returncode()
                assert [line for line in lines if line.startswith("data")] == []
            assert is_closed(server)
            assert guest.get(f"{game}events").status_code == 403

            first.run("shell", "-c", SWITCH.format(False)).check_returncode()
            wait_for(lambda: guest.get(game).status_code == 200, seconds=10)


def closed_by_the_upgrade():
    migration = import_module("games.club.migrations.0005_keep_closed_sites_closed")
    migration.close_if_only_the_invited_came(apps, None)
    return identity.stored().members_only


def invite(by, name):
    invitations.spend(invitations.make(by, "", 1, 14).key, User.objects.create_user(name))


def test_an_old_site_that_invited_nobody_stays_open(owner):
    assert not closed_by_the_upgrade()


@pytest.mark.parametrize("tidied", [False, True])
def test_an_old_site_that_only_the_invited_have_joined_lately_is_closed(owner, tidied, wait):
    Player.objects.create(name="Earlier guest", created_at=timezone.now() - timedelta(days=2))
    invite(owner.player.user, "ada")
    if tidied:
        wait(days=120)
        Invitation.objects.all().delete()
    assert closed_by_the_upgrade()


@pytest.mark.parametrize("stranger", ["new guest", "old guest", "account"])
def test_an_old_site_that_strangers_use_stays_open_despite_invitations(person, stranger):
    invite(None, "ada")
    if stranger == "account":
        User.objects.create_user("eve")
    else:
        person().create()
    if stranger == "old guest":
        Player.objects.update(created_at=timezone.now() - timedelta(days=30))
    assert not closed_by_the_upgrade()
