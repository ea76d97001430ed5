"""A player's totals as a ladder of bots, an accuracy for each face, and kinds of mistake."""

from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models.seat import Bot
from games.reasons import Reason
from games.review import accuracy
from games.rules import Face
from games.study.careers import Totals

WINS_TO_CLIMB = 3
# With fewer choices, one slip would make a face the weakest.
CHOICES_TO_JUDGE = 5
# A face above this shows as 100%, and needs no training.
FLAWLESS = 0.995

_MISTAKES = {
    Reason.MISSED_WIN: (
        _("Missing a win"),
        _("Before anything else, look for a move that matches the House at once."),
    ),
    Reason.GAVE_THE_GAME: (
        _("Handing over the game"),
        _("Before you change the House, check that it will not match a rival’s row."),
    ),
    Reason.THEIR_FACES: (
        _("Leaving the opponent winning rolls"),
        _("When you may change the House, count the rolls with which your opponent would win."),
    ),
    Reason.YOUR_FACES: (
        _("Keeping too few winning rolls"),
        _("Choose the move after which the most rolls would win for you."),
    ),
    Reason.LATER: (
        _("Not looking far enough ahead"),
        _("When no roll can win yet, think of what you could do with the next two."),
    ),
}


class Rung(NamedTuple):
    bot: Bot
    won: int
    lost: int

    @property
    def climbed(self) -> bool:
        return self.won >= WINS_TO_CLIMB

    @property
    def wins_to_go(self) -> int:
        return max(0, WINS_TO_CLIMB - self.won)

    @property
    def above(self) -> Bot | None:
        return dict(pairwise(Bot)).get(self.bot)

    @property
    def steps(self) -> list[bool]:
        """For each win that the rung needs, whether the player has it."""
        return [self.won > step for step in range(WINS_TO_CLIMB)]


class Ladder(NamedTuple):
    rungs: list[Rung]  # the easiest first

    @property
    def played(self) -> bool:
        return any(rung.won or rung.lost for rung in self.rungs)

    def rung_of(self, bot: str) -> Rung:
        return next(rung for rung in self.rungs if rung.bot == bot)

    @property
    def next(self) -> Rung | None:
        """The rung above the highest that is climbed. None at the top."""
        above = None
        for rung in reversed(self.rungs):
            if rung.climbed:
                break
            above = rung
        return above


class FaceAccuracy(NamedTuple):
    face: Face
    choices: int
    accuracy: float | None

    @property
    def judged(self) -> bool:
        return self.choices >= CHOICES_TO_JUDGE

    @property
    def height(self) -> int:
        """Of its bar, in percent."""
        return round(100 * (self.accuracy or 0)) if self.judged else 0


class Faces(NamedTuple):
    all: list[FaceAccuracy]

    @property
    def any_judged(self) -> bool:
        return any(each.judged for each in self.all)

    @property
    def some_too_rare(self) -> bool:
        return not all(each.judged for each in self.all)

    @property
    def weakest(self) -> FaceAccuracy | None:
        judged = (each for each in self.all if each.judged)
        flawed = (each for each in judged if (each.accuracy or 0) < FLAWLESS)
        return min(flawed, key=lambda each: each.accuracy or 0, default=None)


class Mistakes(NamedTuple):
    reason: Reason
    times: int
    share: float  # of the chance that all mistakes cost

    @property
    def name(self) -> str:
        return str(_MISTAKES[self.reason][0])

    @property
    def advice(self) -> str:
        return str(_MISTAKES[self.reason][1])

    @property
    def width(self) -> int:
        """Of its bar, in percent."""
        return round(100 * self.share)


def ladder(totals: Totals) -> Ladder:
    return Ladder([Rung(b, int(totals[f"{b}.won"]), int(totals[f"{b}.lost"])) for b in Bot])


def faces(totals: Totals) -> Faces:
    def of(face: Face) -> FaceAccuracy:
        found = accuracy(totals[f"{face}.error"], totals[f"{face}.stake"])
        return FaceAccuracy(face, int(totals[f"{face}.choices"]), found)

    return Faces(list(map(of, Face)))


def mistakes(totals: Totals) -> list[Mistakes]:
    """The kinds that the player has made, the costliest first."""
    costs = {reason: cost for reason in Reason if (cost := totals[f"{reason}.cost"])}
    return [
        Mistakes(reason, int(totals[f"{reason}.mistakes"]), costs[reason] / sum(costs.values()))
        for reason in sorted(costs, key=lambda reason: -costs[reason])
    ]
