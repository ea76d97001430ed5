"""A puzzle, and the id that spells it out. No Django.

Links last for ever, so the encoding must never change. tests/puzzles/test_frozen.py holds it.
"""

import re
import zlib
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from games.rules import ALL_TRIOS, Face, Position, RuleSet, Trio


class Kind(StrEnum):
    BEST = "best"
    ROUTE = "route"


ROUTE_FACES = (Face.TIP, Face.HOP, Face.SWAP, Face.AIM, Face.DIG)

# Crockford's base 32. It has no "i", so an id is never a word such as "mistakes".
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH, _CHECK_BITS = 8, 12
ID = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")

_KINDS = (Kind.BEST, Kind.ROUTE)
_RULES = (RuleSet.BASIC, RuleSet.PUBLISHER)
_TRIOS = sorted(ALL_TRIOS, key=str)
_TRIO_NUMBERS = {trio: number for number, trio in enumerate(_TRIOS)}
_ROLLS: dict[Kind, list[tuple[Face, ...]]] = {
    Kind.BEST: [(face,) for face in (*ROUTE_FACES, Face.WILD)],
    Kind.ROUTE: [rolls for count in (2, 3, 4) for rolls in product(ROUTE_FACES, repeat=count)],
}


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position and its rolls. `solving.solution` says whether it has a proven answer."""

    kind: Kind
    rules: RuleSet
    house: Trio
    trios: tuple[Trio, ...]  # the solver's first; only `best` has an opponent's
    rolls: tuple[Face, ...]

    @property
    def position(self) -> Position:
        return Position(self.rules, self.house, self.trios, to_move=1)

    @property
    def id(self) -> str:
        number = _ROLLS[self.kind].index(self.rolls)
        for trio in reversed((self.house, *self.trios)):
            number = number * len(_TRIOS) + _TRIO_NUMBERS[trio]
        number = (number * 2 + _RULES.index(self.rules)) * 2 + _KINDS.index(self.kind)
        # With a checksum, a mistyped link is a 404 and not another puzzle.
        number = number << _CHECK_BITS | zlib.crc32(number.to_bytes(4)) % (1 << _CHECK_BITS)
        return "".join(_ALPHABET[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))

    @staticmethod
    def from_id(text: str) -> "Puzzle | None":
        if not ID.fullmatch(text):
            return None
        digits = sum(_ALPHABET.index(digit) << 5 * place for place, digit in enumerate(text[::-1]))
        number = digits >> _CHECK_BITS
        kind, rules, number = _KINDS[number % 2], _RULES[number // 2 % 2], number // 4
        rows = []
        for _row in range(3 if kind is Kind.BEST else 2):
            number, index = divmod(number, len(_TRIOS))
            rows.append(_TRIOS[index])
        if number >= len(_ROLLS[kind]):
            return None
        puzzle = Puzzle(kind, rules, rows[0], tuple(rows[1:]), _ROLLS[kind][number])
        return puzzle if puzzle.id == text else None
