import shutil
import subprocess
import sys

import numpy as np
import pytest

from games.rules import OPENING_HOUSE, TREE
from games.solver import iteration, prepare, solved_table, stored_table, tables
from games.solver.symmetry import STATES
from games.solver.tables import table_path


@pytest.fixture
def path(solved, tmp_path, monkeypatch):
    """Where the basic table lies, in a data folder of this test's own."""
    shutil.copytree(table_path("basic").parent, tmp_path / "solver")
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    return table_path("basic")


@pytest.fixture
def builds(path, monkeypatch):
    """The rule sets that were built. To be quick, a build gives back the known basic table."""
    known, built = np.fromfile(path, count=STATES), []
    monkeypatch.setattr(iteration, "solve", lambda rules: built.append(rules) or known)
    return built


def script(code):
    return subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-1]),
        lambda path: path.write_bytes(path.read_bytes() + b"!"),
        lambda path: path.write_bytes(b"!" + path.read_bytes()[1:]),
        lambda path: shutil.copy(table_path("publisher"), path),
    ],
    ids=["missing", "empty", "cut off", "too long", "one byte wrong", "other rules"],
)
def test_a_table_damaged_while_in_use_is_refused_and_rebuilt(path, builds, damage):
    assert stored_table("basic")
    damage(path)
    assert stored_table("basic") is None
    assert builds == []
    prepare()
    assert builds == ["basic"]
    assert stored_table("basic").chance(TREE, TREE, OPENING_HOUSE) == pytest.approx(0.49242726)


def test_a_table_made_by_other_code_is_rebuilt(path, builds, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(tables, "_recipe", lambda rules: b"older code")
        solved_table("basic")
    tables._opened.clear()  # as after a restart
    assert stored_table("basic") is None
    solved_table("basic")
    assert builds == ["basic", "basic"]


def test_sound_tables_are_left_alone(builds):
    prepare()
    assert builds == []


def test_asking_creates_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    assert stored_table("basic") is None
    assert list(tmp_path.iterdir()) == []


def test_of_two_plain_scripts_one_builds_and_the_other_needs_no_numpy(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path / "new"))
    code = """
import sys
import games.bots
from games.rules import OPENING_HOUSE, TREE
from games.solver import win_chance
chance = win_chance("basic", TREE, TREE, OPENING_HOUSE)
print(f"{chance:.4f}", "numpy" in sys.modules, "django" in sys.modules)
"""
    with script(code) as first, script(code) as second:
        answers = sorted(process.communicate()[0] for process in (first, second))
    assert answers == ["0.4924 False False\n", "0.4924 True False\n"]
