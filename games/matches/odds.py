"""Each seat's chance of winning a match. It needs no Django.

Games that have not begun are taken as even, and as never shared.
"""

from collections.abc import Collection, Sequence
from functools import cache
from math import fsum

from games.scoring import Score, after_game


def between_games(score: Score, first_to: int) -> tuple[float, ...]:
    """Winners who share a match share its chance. If nobody won, every chance is 0."""
    seats = range(1, len(score.wins) + 1)
    if score.winners is not None:
        return tuple(1 / len(score.winners) if seat in score.winners else 0.0 for seat in seats)
    needs = [first_to - count for count in score.wins]
    return tuple(
        _race(needs[seat - 1], tuple(sorted(needs[: seat - 1] + needs[seat:]))) for seat in seats
    )


def during_game(
    wins: tuple[int, ...], first_to: int, game_chances: Sequence[float], departed: Collection[int]
) -> tuple[float, ...]:
    """Given the score before a game, and each seat's present chance of winning that game."""
    outcomes = [
        (chance, between_games(after_game(wins, first_to, [winner], departed), first_to))
        for winner, chance in enumerate(game_chances, 1)
    ]
    return tuple(fsum(chance * then[i] for chance, then in outcomes) for i in range(len(wins)))


@cache
def _race(own: int, others: tuple[int, ...]) -> float:
    """The chance of winning `own` more games before anyone else has won as many as they need."""
    if not own or not others[0]:
        return float(not own)
    ways = [_race(own - 1, others)]
    for i, need in enumerate(others):
        ways.append(_race(own, tuple(sorted((*others[:i], need - 1, *others[i + 1 :])))))
    return fsum(ways) / len(ways)
