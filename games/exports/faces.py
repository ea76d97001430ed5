"""How often each face of the die has come up in finished games, rerolls included."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, F, QuerySet

from games.exports.models import RollTotals, UncountedGame
from games.models import Move, Player
from games.models.transactions import writing
from games.rules import Face

GAMES_AT_ONCE = 200
CHANCE = 1 / len(Face)
# Below this the normal curve is a poor guide to the spread.
_ENOUGH_FOR_A_RANGE = 60
_DEVIATIONS_FOR_19_IN_20 = 1.96

# Leaving out of turn uses no roll.
_moves_with_rolls = Move.objects.filter(seat=F("to_move")).order_by()


class FaceCount(NamedTuple):
    face: Face
    rolls: int
    percent: float
    bar: int  # hundredths of the longest bar that fits


@dataclass(frozen=True)
class FaceCounts:
    counts: Counter[str]
    expected_percent = 100 * CHANCE

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def expected(self) -> float:
        return self.total * CHANCE

    @property
    def usual_range(self) -> tuple[int, int] | None:
        """Where a fair die puts one face's count about 19 times in 20."""
        if self.total < _ENOUGH_FOR_A_RANGE:
            return None
        margin = _DEVIATIONS_FOR_19_IN_20 * math.sqrt(self.expected * (1 - CHANCE))
        return math.ceil(self.expected - margin), math.floor(self.expected + margin)

    @property
    def rows(self) -> list[FaceCount]:
        counted = [(face, self.counts[face]) for face in Face]
        return [FaceCount(face, n, 100 * n / self.total, self._bar(n)) for face, n in counted]

    @property
    def expected_bar(self) -> int:
        return self._bar(self.expected)

    def _bar(self, rolls: float) -> int:
        return round(100 * rolls / max(1.5 * self.expected, *self.counts.values()))


def of_player(player: Player) -> FaceCounts:
    moves = _moves_with_rolls.filter(
        game__seat__player=player,
        game__seat__number=F("seat"),
        game__seat__finished_at__isnull=False,
    )
    return FaceCounts(_count(moves))


def of_site() -> FaceCounts:
    """The stored totals, with the games that the worker has yet to add to them."""
    while True:
        totals = _stored_totals()
        uncounted = _count(_moves_with_rolls.filter(game__in=UncountedGame.objects.values("game")))
        if totals == _stored_totals():  # Otherwise the worker ran between our queries: retry.
            return FaceCounts(totals + uncounted)


def add_to_totals() -> int:
    """Count a batch of finished games, and return how many. Workers queue on the row lock."""
    with writing():
        totals, _ = RollTotals.objects.select_for_update().get_or_create(pk=1)
        games = list(UncountedGame.objects.values_list("game", flat=True)[:GAMES_AT_ONCE])
        totals.by_face = Counter(totals.by_face) + _count(_moves_with_rolls.filter(game__in=games))
        totals.save()
        UncountedGame.objects.filter(game__in=games).delete()
    return len(games)


def _stored_totals() -> Counter[str]:
    return Counter(RollTotals.objects.values_list("by_face", flat=True).first())


def _count(moves: QuerySet[Move]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for rolls, times in moves.values_list("rolls").annotate(Count("pk")):
        for face in rolls.split():
            counts[face] += times
    return counts
