"""A game as a value, which prints as its record."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.rules import Face, Move, RuleSet


class Departure(StrEnum):
    """What stands in place of a move when a player leaves."""

    RESIGN = "RESIGN"
    TIMEOUT = "TIMEOUT"


class Ending(StrEnum):
    """Why a game finished with no winner."""

    CANCELLED = "cancelled"
    EXPIRED = "expired"
    TOO_LONG = "too-long"
    DESERTED = "deserted"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the history. The last roll is the one played; leaving out of turn has none."""

    seat: int
    rolls: tuple[Face, ...]
    move: Move | Departure
    line: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return f"{' '.join((f'P{self.seat}', *self.rolls))}: {self.move}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """`winners` is None while a game goes on, and empty once it has ended with no winner."""

    rules: RuleSet
    date: datetime.date | None = None
    players: tuple[str, ...]
    bots: tuple[int, ...] = ()
    match_game: int | None = None  # its number, if it is one of a match
    commitment: str | None = None
    nonces: tuple[str, ...] = ()
    secret: bytes | None = field(default=None, repr=False)
    winners: tuple[int, ...] | None = None
    ended: Ending | None = None
    entries: tuple[Entry, ...] = ()
    tag_lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)

    @property
    def line(self) -> int:
        """Where the record starts in the file that it was read from, else 0."""
        return min(self.tag_lines.values(), default=0)

    def __str__(self) -> str:
        tags = (f'[{name} "{_escape(value)}"]\n' for name, value in self._tags())
        entries = (f"{number}. {entry}\n" for number, entry in enumerate(self.entries, 1))
        return "".join((*tags, "\n", *entries))

    def _tags(self) -> Iterator[tuple[str, str]]:
        yield "Rules", self.rules
        if self.date:
            yield "Date", self.date.isoformat()
        for seat, name in enumerate(self.players, 1):
            yield f"Player{seat}", name
        if self.bots:
            yield "Bots", write_seats(self.bots)
        if self.match_game:
            yield "MatchGame", str(self.match_game)
        if self.commitment:
            yield "Commitment", self.commitment
        if self.nonces:
            yield "Nonces", ",".join(self.nonces)
        if self.secret:
            yield "Secret", self.secret.hex()
        if self.winners is not None:
            yield "Winners", write_seats(self.winners)
        if self.ended:
            yield "Ended", self.ended


def write_seats(seats: tuple[int, ...]) -> str:
    return " ".join(map(str, seats))


def _escape(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')
