"""The solved tables on disk. Reading one needs no NumPy, and processes share its memory."""

import fcntl
import hashlib
import mmap
import os
import sys
from functools import cache
from pathlib import Path
from typing import BinaryIO

from games.data_dir import data_dir
from games.rules import RuleSet, Trio
from games.solver.symmetry import NUMBER, STATES, state

_SOURCES = (
    "rules/trio.py",
    "rules/actions.py",
    "solver/symmetry.py",
    "solver/iteration.py",
    "solver/tables.py",
)
_CHANCES_BYTES = 8 * STATES
_CHUNK = 1 << 18


class Table:
    """The exact two-player chances under one rule set."""

    def __init__(self, file: BinaryIO) -> None:
        mapped = mmap.mmap(file.fileno(), _CHANCES_BYTES, access=mmap.ACCESS_READ)
        self._chances = memoryview(mapped).cast("d")

    def chance(self, roller: Trio, opponent: Trio, house: Trio) -> float:
        """The chance that the player about to roll wins, if both play perfectly."""
        return self._chances[state(NUMBER[roller], NUMBER[opponent], NUMBER[house])]

    def by_number(self, roller: int, opponent: int, house: int) -> float:
        """The same for indexes of `ALL_TRIOS`, which is quicker in a search."""
        return self._chances[state(roller, opponent, house)]


_opened: dict[str, tuple[object, Table | None]] = {}


def stored_table(rules: str) -> Table | None:
    """The table, or None while it is missing, damaged or outdated. Cheap, and never builds."""
    path = table_path(rules)
    try:
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            version = (path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            opened = _opened.get(rules)
            if opened is None or opened[0] != version:
                opened = _opened[rules] = version, Table(file) if _is_sound(rules, file) else None
            return opened[1]
    except OSError:
        return None


def solved_table(rules: str) -> Table:
    """The table, built first if need be, which takes a few seconds."""
    if table := stored_table(rules):
        return table
    path = table_path(rules)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stored_table(rules):
            _build(RuleSet(rules), path)
        if table := stored_table(rules):
            return table
    raise OSError(f"{path} was written, but cannot be read back")


def table_path(rules: str) -> Path:
    return data_dir() / "solver" / f"{RuleSet(rules)}.table"


def _build(rules: RuleSet, path: Path) -> None:
    from games.solver.iteration import solve  # only a process that builds pays for NumPy

    chances = solve(rules).tobytes()
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(chances + hashlib.sha256(_recipe(rules) + chances).digest())
    unfinished.replace(path)


def _is_sound(rules: str, file: BinaryIO) -> bool:
    digest = hashlib.sha256(_recipe(rules))
    for start in range(0, _CHANCES_BYTES, _CHUNK):
        digest.update(file.read(min(_CHUNK, _CHANCES_BYTES - start)))
    return file.read(digest.digest_size + 1) == digest.digest()


@cache
def _recipe(rules: str) -> bytes:
    """All that a table depends on. With the source in it, nobody has to remember a version."""
    games = Path(__file__).parent.parent
    sources = b"".join((games / name).read_bytes() for name in _SOURCES)
    return hashlib.sha256(f"{rules} {sys.byteorder}".encode() + sources).digest()
