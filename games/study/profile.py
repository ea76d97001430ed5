"""What a profile shows. It reads the same few rows however much the player has played."""

from typing import NamedTuple

from django.db.models import Subquery
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.models import Player, Result, Seat
from games.play import history
from games.review import TIE, accuracy
from games.study import careers, strengths
from games.study.charts import TrendChart, trend_chart
from games.study.models import Performance
from games.table.cards import Card

# The charts and the list look no further back than this many games.
RECENT_GAMES = 200
CHARTED_GAMES = 50
TREND_GAMES = 10
LISTED_GAMES = 10
# A total from fewer games says more about one slip than about the player.
GAMES_TO_JUDGE = 5


class Results(NamedTuple):
    opponents: str
    won: int
    lost: int
    void: int

    @property
    def played(self) -> int:
        return self.won + self.lost + self.void


class Totals(NamedTuple):
    games: int
    accuracy: float | None
    luck: float

    @property
    def games_to_go(self) -> int:
        """How many more it takes before the profile shows figures."""
        return max(0, GAMES_TO_JUDGE - self.games)

    @property
    def luck_per_game(self) -> float:
        return self.luck / self.games


class Profile:
    """Totals count private games too, but only the player's `own` view lists one."""

    def __init__(self, player: Player, own: bool) -> None:
        self.player, self.own = player, own
        finished = Seat.objects.filter(player=player, finished_at__isnull=False)
        recent = finished.order_by("-finished_at", "-id").values("pk")[:RECENT_GAMES]
        self._recent = Seat.objects.filter(pk__in=Subquery(recent)).order_by("-finished_at", "-id")

    @cached_property
    def _career(self) -> careers.Totals:
        return careers.totals_of(self.player)

    @cached_property
    def results(self) -> list[Results]:
        labels = {"people": _("Against people"), "computer": _("Against the computer")}
        rows = (
            Results(label, *(int(self._career[f"{key}.{result}"]) for result in Result.values))
            for key, label in labels.items()
        )
        return [row for row in rows if row.played]

    @property
    def totals(self) -> Totals:
        sums = self._career
        return Totals(int(sums["reviewed"]), accuracy(sums["error"], sums["stake"]), sums["luck"])

    @cached_property
    def ladder(self) -> strengths.Ladder:
        return strengths.ladder(self._career)

    @cached_property
    def faces(self) -> strengths.Faces:
        return strengths.faces(self._career)

    @cached_property
    def mistakes(self) -> list[strengths.Mistakes]:
        return strengths.mistakes(self._career)

    @cached_property
    def _reviewed(self) -> list[Seat]:
        """Oldest first."""
        ready = self._recent.filter(performance__isnull=False, performance__due_at=None)
        return list(ready.select_related("performance")[:CHARTED_GAMES])[::-1]

    @cached_property
    def _with_choices(self) -> list[Performance]:
        return [seat.performance for seat in self._reviewed if seat.performance.stake > TIE]

    @property
    def accuracies(self) -> list[float]:
        """Oldest first. Empty while there are too few for a trend."""
        if len(self._with_choices) < GAMES_TO_JUDGE:
            return []
        return [each.accuracy or 0 for each in self._with_choices]

    @property
    def chart(self) -> TrendChart:
        ends = range(1, len(self._with_choices) + 1)
        windows = (self._with_choices[max(0, end - TREND_GAMES) : end] for end in ends)
        trend = [
            accuracy(sum(each.error for each in window), sum(each.stake for each in window)) or 0
            for window in windows
        ]
        return trend_chart(self.accuracies, trend)

    @cached_property
    def games(self) -> list[tuple[Card, Performance | None]]:
        seats = self._recent.filter(game__hotseat=False, game__turn__gt=0)
        if not self.own:
            seats = seats.filter(game__public=True)
        latest = list(seats.select_related("game", "performance")[:LISTED_GAMES])
        last_moves = history.last_moves(history.with_seats(seat.game for seat in latest))
        return [
            (
                Card(seat.game, self.player, last_moves.get(seat.game_id), not self.own),
                getattr(seat, "performance", None),
            )
            for seat in latest
        ]
