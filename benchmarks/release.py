"""Release 1.1's code, to be measured beside today's. It runs on today's libraries."""

import subprocess
from pathlib import Path

from tests.servers import CHECKOUT

RELEASE_1_1 = "4222fcd"


def check_out_release(folder: Path) -> Path:
    """It comes from git, so a shallow clone needs `git fetch --unshallow` first."""
    checkout = folder / "release-1.1"
    checkout.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE_1_1], cwd=CHECKOUT)
    subprocess.run(["tar", "-x"], input=archive, cwd=checkout, check=True)
    return checkout
