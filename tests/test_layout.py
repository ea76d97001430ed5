"""The import contract, seen to reject what it is there to reject."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    ("path", "line", "complaint"),
    [
        ("models/probe.py", "import games.notify.mail", "games.models is not allowed to import"),
        ("social/probe.py", "import games.study.views.review", "games.social is not allowed"),
        ("club/probe.py", "import treehouse_site.cli", "games is not allowed to import"),
        ("unlisted.py", "", "games.unlisted"),
    ],
)
def test_a_wrong_import_or_an_unlisted_module_is_rejected(tmp_path, path, line, complaint):
    for folder in ("games", "treehouse_site"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "games" / path).write_text(line)
    linter = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    result = subprocess.run(linter, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (result.returncode, complaint in result.stdout) == (1, True), result.stdout
