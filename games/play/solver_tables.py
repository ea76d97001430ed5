"""Keeping the solver's tables on disk."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import games
from games.data_dir import data_dir
from games.rules import RuleSet
from games.solver import stored_table

# Not a module of this package, which would load Django. It exits when its parent is killed.
_BUILDER = """
import os, sys, threading, time
import games.solver

def follow_parent():
    while os.getppid() == int(sys.argv[1]):
        time.sleep(0.2)
    os._exit(1)

threading.Thread(target=follow_parent, daemon=True).start()
games.solver.prepare()
"""


def solved_rules() -> list[str]:
    return [rules for rules in RuleSet if stored_table(rules)]


def all_solved() -> bool:
    return len(solved_rules()) == len(RuleSet)


def build_missing(stop: threading.Event) -> None:
    """Build them in a subprocess, so that NumPy's memory is freed afterwards."""
    if all_solved():
        return
    with subprocess.Popen(
        [sys.executable, "-c", _BUILDER, str(os.getpid())],
        cwd=Path(games.__file__).parent.parent,
        env=os.environ | {"TREEHOUSE_DATA_DIR": str(data_dir())},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as builder:
        while not stop.is_set():
            try:
                stderr = builder.communicate(timeout=0.1)[1]
            except subprocess.TimeoutExpired:
                continue
            if builder.returncode:
                cause = stderr.strip().rpartition("\n")[2] or f"status {builder.returncode}"
                raise RuntimeError(f"The solver's tables could not be built ({cause}).")
            return
        builder.kill()
