"""The step of `deploy/install` that undoes a failed upgrade. .ci/trial runs the whole installer."""

import sys

import pytest

from tests.servers import CHECKOUT, Server, postgres_url
from tests.site.browsers import Match

UPGRADE = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
MigrationRecorder(connection).record_applied("later", "0001_initial")
with connection.cursor() as cursor:
    cursor.execute("CREATE TABLE later_thing (game_id bigint REFERENCES games_game (id))")
    cursor.execute("ALTER TABLE games_move RENAME TO games_step")
"""


def roll_back(site):
    python = Server(site.data_dir, site.env, [sys.executable])
    return python.run(str(CHECKOUT / "deploy/roll_back.py"), "before.backup")


def test_a_game_goes_on_after_a_newer_versions_migrations_are_undone(tmp_path):
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1"}) as site:
        match = Match.start(site.url)
        match.move()
        table = match.mover()[1]
        site.run("backup", "before.backup").check_returncode()
        if postgres_url():
            assert "Another instance" in roll_back(site).stderr
        site.stop()
        site.run("shell", "-c", UPGRADE).check_returncode()
        with pytest.raises(RuntimeError, match="newer version"):
            site.start()

        undone = roll_back(site)
        assert undone.returncode == 0, undone.stderr
        site.start()
        assert match.mover()[1] == table
        match.move()
