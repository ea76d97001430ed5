"""Finding records that tell different stories of one game.

A commitment belongs to one game. Whoever has its secret can play other moves with the same dice,
and that record verifies by itself.
"""

from collections import defaultdict
from dataclasses import replace
from hashlib import sha256

from games.record.errors import Cause, UnverifiedRecord
from games.record.value import Record


class Versions:
    """Give it each of a file's records that verifies by itself. One with no turns is ignored."""

    def __init__(self) -> None:
        # By commitment: the first line of each version, by the version's digest.
        self._lines: defaultdict[str | None, dict[bytes, int]] = defaultdict(dict)
        self._added: list[tuple[str | None, bytes, int]] = []

    def add(self, record: Record) -> None:
        if record.secret and record.entries:
            digest = _digest(record)
            self._lines[record.commitment].setdefault(digest, record.line)
            self._added.append((record.commitment, digest, record.line))

    def conflicts(self) -> dict[int, UnverifiedRecord]:
        """The error of each record that another contradicts, by the record's first line."""
        found = {}
        for commitment, own, line in self._added:
            others = (at for digest, at in self._lines[commitment].items() if digest != own)
            if other := next(others, None):
                found[line] = UnverifiedRecord(Cause.TWO_VERSIONS, line, other=other)
        return found


def _digest(record: Record) -> bytes:
    """A copy may have lost its date, and mail turns the spaces in a name into other spaces."""
    names = tuple("".join(name.split()) for name in record.players)
    return sha256(str(replace(record, date=None, players=names)).encode()).digest()
