"""A month of daily puzzles, as a calendar."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from games.models import Player
from games.puzzles.daily import DAY, FIRST_DAY
from games.puzzles.models import DailyResult


class Day(NamedTuple):
    date: date
    state: str  # "solved", "missed", "open", "future", or "" outside the month


@dataclass(frozen=True)
class Month:
    first: date
    today: date
    player: Player | None

    @property
    def weeks(self) -> list[list[Day]]:
        weeks = Calendar().monthdatescalendar(self.first.year, self.first.month)
        solved: dict[date, bool] = {}
        if self.player:
            results = DailyResult.objects.filter(
                player=self.player, day__range=(weeks[0][0], weeks[-1][-1])
            )
            solved = dict(results.exclude(finished_at=None).values_list("day", "solved"))
        return [[Day(day, self._state(day, solved.get(day))) for day in week] for week in weeks]

    @property
    def earlier(self) -> date | None:
        return (self.first - DAY).replace(day=1) if self.first > FIRST_DAY else None

    @property
    def later(self) -> date | None:
        following = (self.first + 31 * DAY).replace(day=1)
        return following if following <= self.today else None

    def _state(self, day: date, solved: bool | None) -> str:
        if day.month != self.first.month:
            return ""
        if solved is not None:
            return "solved" if solved else "missed"
        return "future" if day > self.today else "open"
