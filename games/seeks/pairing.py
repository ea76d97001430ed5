"""Who may meet whom: near ratings first, and anyone after a while. No database."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

FIRST_GAP = 150
GAP_A_SECOND = 25
ANYONE_AFTER_SECONDS = 20


class Seeker(NamedTuple):
    player_id: int
    rating: float
    seconds_waited: float


def widest_gap(seconds_waited: float) -> float:
    if seconds_waited >= ANYONE_AFTER_SECONDS:
        return inf
    return FIRST_GAP + GAP_A_SECOND * seconds_waited


def opponent_for(seeker: Seeker, others: Iterable[Seeker]) -> Seeker | None:
    """The nearest rating within the gap that the longer of the two waits allows.

    Of equal ratings, it is whoever has waited longest.
    """

    def gap(other: Seeker) -> float:
        return abs(other.rating - seeker.rating)

    near_enough = (
        other
        for other in others
        if gap(other) <= widest_gap(max(seeker.seconds_waited, other.seconds_waited))
    )
    return min(near_enough, key=lambda other: (gap(other), -other.seconds_waited), default=None)
