"""Committed dice: every roll follows from a secret fixed before the first move.

docs/records.md says what that proves, and what it does not.
"""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from games.rules import Face

SECRET_BYTES = 32
NONCE = re.compile(r"\A[0-9a-z]{1,64}\Z")

_FACES = tuple(Face)
# The largest multiple of 2, 3, 4 and 6 that fits in a byte, so that no outcome is favoured.
_FAIR_BELOW = 252


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def new_nonce() -> str:
    return secrets.token_hex(8)


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def earlier_secret(secret: bytes, games: int) -> bytes:
    """In a match, the secret of the game that many before this one. There is no way forward."""
    for _ in range(games):
        secret = hashlib.sha256(secret).digest()
    return secret


@dataclass(frozen=True, slots=True)
class Dice:
    """The dice of one game. `nonces` has one entry for each seat, in seat order."""

    secret: bytes = field(repr=False)
    nonces: tuple[str, ...]

    def first_seat(self) -> int:
        return self._draw("first", len(self.nonces)) + 1

    def roll(self, k: int) -> Face:
        return _FACES[self._draw(str(k), len(_FACES))]

    def rolls(self, start: int = 0) -> Iterator[Face]:
        return map(self.roll, count(start))

    def _draw(self, label: str, n: int) -> int:
        message = f"{','.join(self.nonces)}:{label}".encode()
        digest = hmac.digest(self.secret, message, "sha256")
        return next(byte for byte in digest if byte < _FAIR_BELOW) % n
