import os
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.record.examples import CANCELLED, CLEAN, REWRITTEN, TYPED
from tests.servers import CHECKOUT, TREEHOUSE


@pytest.fixture
def run(tmp_path):
    """No test here has the `db` fixture, so any query would fail it."""

    def verify(text):
        path, out = tmp_path / "games.txt", StringIO()
        if text is not None:
            path.write_text(text, encoding="utf-16")
        try:
            call_command("verify", path, stdout=out, stderr=out)
        except CommandError as error:
            return error.returncode, [*out.getvalue().splitlines(), str(error)]
        return 0, out.getvalue().splitlines()

    return verify


def test_it_verifies_each_game_of_a_file(run):
    assert run(CLEAN + CANCELLED) == (
        0,
        [
            "Game 1 (Red, Blue) verified: 2026-12-25, basic rules, won by Blue at turn 6.",
            "Game 2 (Red) verified: 2026-12-25, basic rules, no winner (cancelled) at turn 0.",
            "All 2 games verified.",
        ],
    )


SWAPPED = CLEAN.replace("Red", "?").replace("Blue", "Red").replace("?", "Blue")


@pytest.mark.parametrize("other", [REWRITTEN, SWAPPED])
def test_two_versions_of_one_game_both_fail_although_each_verifies_alone(run, other):
    assert run(other)[0] == 0
    status, (first, _cancelled, third, total) = run(CLEAN + CANCELLED + other)
    assert (status, total) == (1, "1 of 3 games verified.")
    assert "not verified. Line 1: The game at line 25 has the same commitment" in first
    assert "not verified. Line 25: The game at line 1 has the same commitment" in third


def test_two_copies_of_one_game_pass(run):
    assert run(CLEAN + CLEAN.replace('[Date "2026-12-25"]\n', ""))[0] == 0


def test_it_goes_on_past_a_game_that_fails(run):
    status, lines = run(CLEAN.replace("1e1f", "1e1e") + TYPED + CLEAN)
    assert status == 1
    assert lines[0].endswith("Line 5: The commitment is not the SHA-256 of the secret.")
    assert "Line 16: The record has no secret, so it cannot be verified." in lines[1]
    assert lines[2].startswith("Game 3 (Red, Blue) verified")
    assert lines[3] == "1 of 3 games verified."


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "No such file"), ("", "no record here"), (CLEAN + CLEAN[:10], "Line 16: ")],
)
def test_it_fails_on_what_it_cannot_read(run, text, cause):
    status, lines = run(text)
    assert status == 1
    assert cause in lines[-1]


def test_the_real_command_reads_standard_input_and_needs_no_data_folder(tmp_path):
    folder = tmp_path / "data"
    env = {"PATH": os.defpath, "PYTHONPATH": str(CHECKOUT), "TREEHOUSE_DATA_DIR": str(folder)}
    done = subprocess.run(
        [*TREEHOUSE, "verify", "-"], input=CLEAN, env=env, text=True, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "won by Blue" in done.stdout
    assert not folder.exists()


@pytest.mark.parametrize("setting", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "POSIX"}])
def test_it_prints_any_name_where_the_output_is_ascii(tmp_path, setting):
    env = {"PYTHONPATH": str(CHECKOUT), "TREEHOUSE_DATA_DIR": str(tmp_path), "PYTHONUTF8": "0"}
    done = subprocess.run(
        [*TREEHOUSE, "verify", "-"],
        input=CLEAN.replace("Blue", "Łucja").encode(),
        env=env | setting,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"won by \\u0141ucja" in done.stdout
