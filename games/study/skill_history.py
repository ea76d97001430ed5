"""Who played better in a player's latest games, whatever the dice did."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Result, Seat
from games.study.skill import shows_skill

SHOWN_GAMES = 30
# A smaller lead rounds to half each, and is level play.
LEVEL = 0.005
# In percent of the chart's height: a bar at its least, and at a lead of `FULL_LEAD` or more.
SHORTEST, TALLEST = 4, 48
FULL_LEAD = 0.5
# A few games still get slim bars.
FEWEST_PLACES = 12


class Outcome(NamedTuple):
    lead: float  # skill minus 0.5
    won: bool

    @property
    def better(self) -> bool:
        return self.lead >= LEVEL

    @property
    def worse(self) -> bool:
        return self.lead <= -LEVEL


class Bar(NamedTuple):
    """In percent of the chart, as text: a template would write the reader's decimal mark."""

    x: str
    y: str
    width: str
    height: str
    won: bool


class SkillHistory(NamedTuple):
    games: list[Outcome]  # oldest first

    @staticmethod
    def of(seats: Sequence[Seat]) -> "SkillHistory":
        games = [
            Outcome(seat.performance.skill - 0.5, seat.result == Result.WON)
            for seat in seats
            if seat.performance.skill is not None
            and shows_skill(seat.game, had_a_choice=seat.performance.accuracy is not None)
        ]
        return SkillHistory(games[-SHOWN_GAMES:])

    @property
    def better(self) -> int:
        return sum(game.better for game in self.games)

    @property
    def worse(self) -> int:
        return sum(game.worse for game in self.games)

    @property
    def better_but_lost(self) -> int:
        return sum(game.better and not game.won for game in self.games)

    @property
    def worse_but_won(self) -> int:
        return sum(game.worse and game.won for game in self.games)

    @property
    def bars(self) -> list[Bar]:
        """Up from the middle for better play, down for worse, and across it for level play."""
        step = 100 / max(len(self.games), FEWEST_PLACES)

        def bar(place: int, game: Outcome) -> Bar:
            height = SHORTEST + (TALLEST - SHORTEST) * min(abs(game.lead) / FULL_LEAD, 1)
            top = 50 - (height if game.better else 0 if game.worse else height / 2)
            x, y, across, up = (f"{n:.2f}" for n in ((place + 0.2) * step, top, 0.6 * step, height))
            return Bar(x, y, across, up, game.won)

        return [bar(place, game) for place, game in enumerate(self.games)]
