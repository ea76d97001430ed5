"""Which faces of the die win at once. This needs no table."""

from fractions import Fraction
from functools import lru_cache

from games.rules import Face, Move, Target, Trio, legal_moves


def winning_faces(rules: str, own: Trio, house: Trio) -> tuple[Face, ...]:
    """The faces on which a player who holds `own` can win at once, in the die's order.

    The winning move may be on their own trio or, where the rules allow it, on the House.
    """
    return _faces(rules, own, house)[0]


def playable_faces(rules: str, own: Trio, house: Trio) -> tuple[Face, ...]:
    """The faces that are not rolled again. SWAP and WILD always are among them."""
    return _faces(rules, own, house)[1]


def shot(rules: str, own: Trio, house: Trio) -> Fraction:
    """The chance of a roll that wins at once: winning faces over playable faces."""
    winning, playable = _faces(rules, own, house)
    return Fraction(len(winning), len(playable))


@lru_cache(maxsize=4096)
def _faces(rules: str, own: Trio, house: Trio) -> tuple[tuple[Face, ...], tuple[Face, ...]]:
    def wins(move: Move) -> bool:
        return (move.result or own) == (own if move.target is Target.HOUSE else house)

    offers = {face: legal_moves(rules, face, own, house) for face in Face}
    return (
        tuple(face for face, moves in offers.items() if any(map(wins, moves))),
        tuple(face for face, moves in offers.items() if moves),
    )
