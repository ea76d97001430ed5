"""Upgrading stores each player's rolls and streaks, from the rows that a release left."""

import json
import sqlite3
import zipfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from tests.servers import Server

ROLLS_THAT_WERE_COUNTED = """
SELECT player_id, rolls FROM games_seat AS s JOIN games_move AS m USING (game_id)
WHERE m.seat = s.number AND m.to_move = s.number AND s.finished_at IS NOT NULL
  AND player_id IN (SELECT id FROM games_player WHERE name <> '')
  AND game_id NOT IN (SELECT game_id FROM games_uncountedgame)
"""


@pytest.mark.parametrize(("release", "streaks"), [("1.0", []), ("1.1", [(1, 1)])])
def test_old_rolls_and_streaks_are_stored(release, streaks, tmp_path):
    zipfile.ZipFile(Path(__file__).parent / release / "site.backup").extractall(tmp_path / "data")
    migrated = Server(tmp_path / "data", {"DATABASE_URL": ""}).run("migrate")
    assert migrated.returncode == 0, migrated.stderr
    with closing(sqlite3.connect(tmp_path / "data" / "treehouse.sqlite3")) as database:
        rolled = {}
        for player, rolls in database.execute(ROLLS_THAT_WERE_COUNTED):
            rolled.setdefault(player, Counter()).update(rolls.split())
        stored = database.execute("SELECT player_id, by_face FROM exports_playerrolls")
        assert {player: json.loads(by_face) for player, by_face in stored} == rolled != {}
        results = database.execute("SELECT streak, longest_streak FROM puzzles_dailyresult")
        assert results.fetchall() == streaks
