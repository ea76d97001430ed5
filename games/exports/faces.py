"""How often each face of the die has come up in finished games, rerolls included."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, F, OuterRef, QuerySet, Subquery

from games.exports.models import PlayerRolls, RollTotals, UncountedGame
from games.models import Move, Player, Seat
from games.models.transactions import writing
from games.play.locks import lock_players
from games.rules import Face

GAMES_AT_ONCE = 200
CHANCE = 1 / len(Face)
# Below this the normal curve is a poor guide to the spread.
_ENOUGH_FOR_A_RANGE = 60
_DEVIATIONS_FOR_19_IN_20 = 1.96

# Leaving out of turn uses no roll. A bot's or a deleted account's rolls have no roller.
_seat = Seat.objects.filter(game=OuterRef("game"), number=OuterRef("seat")).exclude(player__name="")
_moves_with_rolls = (
    Move.objects.filter(seat=F("to_move"))
    .annotate(roller=Subquery(_seat.values("player")[:1]))
    .order_by()
)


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
    return _up_to_date(
        PlayerRolls.objects.filter(player=player), _moves_with_rolls.filter(roller=player.pk)
    )


def of_site() -> FaceCounts:
    return _up_to_date(RollTotals.objects.all(), _moves_with_rolls)


def add_to_totals() -> int:
    """Count a batch of finished games, and return how many. Workers queue on the row locks."""
    with writing():
        batch = list(UncountedGame.objects.values_list("game", flat=True)[:GAMES_AT_ONCE])
        seats = Seat.objects.filter(game__in=batch, player__isnull=False)
        locked = lock_players(list(seats.values_list("player", flat=True)))
        totals, _ = RollTotals.objects.select_for_update().get_or_create(pk=1)
        # Before we had the locks, another worker may have counted a game, or a guest signed up.
        moved = seats.exclude(player__in=locked).values("game")
        queued = UncountedGame.objects.filter(game__in=batch).exclude(game__in=moved)
        games = list(queued.values_list("game", flat=True))
        by_roller = _count(_moves_with_rolls.filter(game__in=games))
        totals.by_face = sum(by_roller.values(), Counter(totals.by_face))
        totals.save()
        add_to_players({pk: counts for pk, counts in by_roller.items() if pk})
        UncountedGame.objects.filter(game__in=games).delete()
    return len(games)


def add_to_players(more: dict[int, Counter[str]]) -> None:
    """Add rolls to the totals of each player, by id. Call it inside `writing()`."""
    # Create the missing rows first, so that there is a row to lock.
    PlayerRolls.objects.bulk_create([PlayerRolls(pk) for pk in more], ignore_conflicts=True)
    rows = list(PlayerRolls.objects.select_for_update().filter(pk__in=more).order_by("pk"))
    for row in rows:
        row.by_face = Counter(row.by_face) + more[row.pk]
    PlayerRolls.objects.bulk_update(rows, ["by_face"])


def _up_to_date(
    totals: QuerySet[PlayerRolls] | QuerySet[RollTotals], moves: QuerySet[Move]
) -> FaceCounts:
    """The stored totals, with those of `moves` that the worker has yet to add to them."""
    by_face = totals.values_list("by_face", flat=True)
    while True:
        stored = by_face.first()
        uncounted = _count(moves.filter(game__in=UncountedGame.objects.values("game")))
        if stored == by_face.first():  # Otherwise the worker ran between our queries: retry.
            return FaceCounts(sum(uncounted.values(), Counter[str](stored)))


def _count(moves: QuerySet[Any]) -> dict[int | None, Counter[str]]:
    """The count of each face, by the id of the player who rolled it."""
    counts = defaultdict[int | None, Counter[str]](Counter)
    for roller, rolls, times in moves.values_list("roller", "rolls").annotate(Count("pk")):
        for face in rolls.split():
            counts[roller][face] += times
    return counts
