"""How often each face of the die has come up in finished games, rolls made again included."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, F

from games.models import Game, Move, Player
from games.models.prepared import Prepared
from games.models.records import RollTotals
from games.rules import Face

CHANCE = 1 / len(Face)
# Below this the normal curve is a poor guide to the spread.
_ENOUGH_FOR_A_RANGE = 60
_DEVIATIONS_FOR_19_IN_20 = 1.96

# Leaving out of turn uses no roll.
_in_turn = Move.objects.filter(seat=F("to_move")).order_by()
_rolls_of_game = Prepared(lambda pk: _in_turn.filter(game=pk).values_list("rolls"), 1)
_locked_totals = Prepared(lambda pk: RollTotals.objects.select_for_update().filter(pk=pk), 1)


class Row(NamedTuple):
    face: Face
    rolls: int
    percent: float
    bar: int  # hundredths of the longest bar that fits


@dataclass(frozen=True)
class Tally:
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
    def rows(self) -> list[Row]:
        counted = [(face, self.counts[face]) for face in Face]
        return [Row(face, n, 100 * n / self.total, self._bar(n)) for face, n in counted]

    @property
    def expected_bar(self) -> int:
        return self._bar(self.expected)

    def _bar(self, rolls: float) -> int:
        return round(100 * rolls / max(1.5 * self.expected, *self.counts.values()))


def of_player(player: Player) -> Tally:
    moves = _in_turn.filter(
        game__seat__player=player,
        game__seat__number=F("seat"),
        game__seat__finished_at__isnull=False,
    )
    counts: Counter[str] = Counter()
    for rolls, times in moves.values_list("rolls").annotate(Count("pk")):
        for face in rolls.split():
            counts[face] += times
    return Tally(counts)


def of_site() -> Tally:
    return Tally(Counter(RollTotals.objects.values_list("by_face", flat=True).first()))


def add_to_site(game: Game) -> None:
    """Call it within the transaction that finishes the game."""
    # Locked even for a game with no rolls, so that this lock always comes before the ratings'.
    totals = (
        _locked_totals.first(1) or RollTotals.objects.select_for_update().get_or_create(pk=1)[0]
    )
    rolled = Counter(face for (rolls,) in _rolls_of_game.rows(game.pk) for face in rolls.split())
    totals.by_face = rolled + Counter(totals.by_face)
    totals.save()
