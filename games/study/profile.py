"""A player's results, accuracy and luck. It takes the same few queries however much they play."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, Sum
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.models import Player, Result, Seat
from games.play import history
from games.review import TIE, accuracy
from games.study.charts import TrendChart, trend_chart
from games.study.models import Performance

CHARTED_GAMES = 50
TREND_GAMES = 10
LISTED_GAMES = 10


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
    luck: float  # in wins


class Profile:
    """Totals count private games too, but only the player's `own` view lists one."""

    def __init__(self, player: Player, own: bool) -> None:
        self.player, self.own = player, own
        self._seats = Seat.objects.filter(
            player=player, finished_at__isnull=False, game__hotseat=False, game__turn__gt=0
        )
        self._performances = Performance.objects.filter(seat__player=player, due_at=None)

    @cached_property
    def results(self) -> list[Results]:
        rivals = Seat.objects.filter(game=OuterRef("game"), bot="").exclude(pk=OuterRef("pk"))
        counts = (
            self._seats.values(people=Exists(rivals))
            .annotate(**{result: Count("pk", filter=Q(result=result)) for result in Result.values})
            .order_by("-people")
        )
        labels = {True: _("Against people"), False: _("Against the computer")}
        return [Results(labels[row.pop("people")], **row) for row in map(dict, counts)]

    @cached_property
    def totals(self) -> Totals:
        sums = self._performances.aggregate(
            games=Count("pk"), **{f"all_{f}": Sum(f, default=0) for f in ("luck", "error", "stake")}
        )
        return Totals(
            sums["games"], accuracy(sums["all_error"], sums["all_stake"]), sums["all_luck"]
        )

    @cached_property
    def _latest(self) -> list[Performance]:
        with_choices = self._performances.filter(stake__gt=TIE)
        return list(with_choices.order_by("-seat__finished_at", "-pk")[:CHARTED_GAMES])[::-1]

    @property
    def accuracies(self) -> list[float]:
        """Oldest first."""
        return [each.accuracy or 0 for each in self._latest]

    @property
    def chart(self) -> TrendChart:
        ends = range(1, len(self._latest) + 1)
        windows = (self._latest[max(0, end - TREND_GAMES) : end] for end in ends)
        trend = [
            accuracy(sum(each.error for each in window), sum(each.stake for each in window)) or 0
            for window in windows
        ]
        return trend_chart(self.accuracies, trend)

    @cached_property
    def games(self) -> list[tuple[history.Card, Performance | None]]:
        seats = self._seats if self.own else self._seats.filter(game__public=True)
        latest = list(
            seats.select_related("game", "performance").order_by("-finished_at", "-id")[
                :LISTED_GAMES
            ]
        )
        history.with_seats(seat.game for seat in latest)
        return [
            (history.Card(seat.game, self.player), getattr(seat, "performance", None))
            for seat in latest
        ]
