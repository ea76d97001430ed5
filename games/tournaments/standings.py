"""Ranking entrants, and why each tie fell as it did. Pure Python: entrants are numbers."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple, TypeVar

LATE_POINTS = DRAW_POINTS = 0.5
# Skill is compared as it is shown, so that no place rests on a difference that cannot be seen.
SKILL_DIGITS = 3
NEUTRAL_SKILL = 0.5

Score = TypeVar("Score", float, tuple[bool, float])


class TieBreak(StrEnum):
    OPPONENTS = "opponents"  # Buchholz, or Sonneborn-Berger in a round robin
    HEAD_TO_HEAD = "head-to-head"
    SKILL = "skill"
    SHARED = "shared"


class Result(NamedTuple):
    """A pairing that is over. A bye has one entrant. `skills` is empty unless it was played."""

    entrants: Sequence[int]
    winner: int | None = None
    skills: Sequence[float] = ()
    drawn: bool = False


class Tie(NamedTuple):
    """What put an entrant above the next in the table, who has the same points."""

    rival: int
    broken_by: TieBreak
    own: float = 0
    theirs: float = 0


@dataclass
class Standing:
    entrant: int
    rank: int = 0
    points: float = 0
    opponents_points: float = 0
    skills: list[float] = field(default_factory=list)
    opponents: list[int] = field(default_factory=list)
    beaten: list[int] = field(default_factory=list)
    tie: Tie | None = None

    @property
    def skill(self) -> float:
        return round(fmean(self.skills), SKILL_DIGITS) if self.skills else NEUTRAL_SKILL


Measure = Callable[[Standing, Collection[int]], float]

# In order. Each is given an entrant and the numbers of all who are still tied with them.
_MEASURES: dict[TieBreak, Measure] = {
    TieBreak.OPPONENTS: lambda own, tied: own.opponents_points,
    TieBreak.HEAD_TO_HEAD: lambda own, tied: sum(loser in tied for loser in own.beaten),
    TieBreak.SKILL: lambda own, tied: own.skill,
}


def rank(
    entrants: Iterable[int],
    results: Iterable[Result],
    *,
    swiss: bool,
    late: Collection[int] = (),
    last: Collection[int] = (),
    by_skill: bool = True,
) -> list[Standing]:
    """The table from the top. Those who share a rank are in the order of their numbers.

    Those in `last` come after all the others, whatever their points.
    """
    by_number = {number: Standing(number) for number in sorted(entrants)}
    for number in late if swiss else ():
        by_number[number].points += LATE_POINTS
    for result in results:
        _count(result, by_number, swiss)
    for each in by_number.values():
        counted = each.opponents if swiss else each.beaten
        each.opponents_points = sum(by_number[number].points for number in counted)

    tie_breaks = [each for each in _MEASURES if by_skill or each is not TieBreak.SKILL]
    table: list[Standing] = []
    for _, level in _split(
        by_number.values(), lambda each: (each.entrant not in last, each.points)
    ):
        for sharing in _break_ties(level, tie_breaks):
            for each in sharing:
                each.rank = len(table) + 1
            table += sharing
    return table


def _count(result: Result, by_number: dict[int, Standing], swiss: bool) -> None:
    if len(result.entrants) == 1:
        by_number[result.entrants[0]].points += 1 if swiss else 0
        return
    first, second = result.entrants
    by_number[first].opponents.append(second)
    by_number[second].opponents.append(first)
    for number, skill in zip(result.entrants, result.skills, strict=False):
        by_number[number].skills.append(skill)
    for number in result.entrants if result.drawn else ():
        by_number[number].points += DRAW_POINTS
    if result.winner is not None:
        (loser,) = set(result.entrants) - {result.winner}
        by_number[result.winner].points += 1
        by_number[result.winner].beaten.append(loser)


def _break_ties(tied: list[Standing], tie_breaks: list[TieBreak]) -> list[list[Standing]]:
    """Split entrants with equal points into groups that share a rank, and note each `tie`."""
    if len(tied) == 1 or not tie_breaks:
        for upper, lower in pairwise(tied):
            upper.tie = Tie(lower.entrant, TieBreak.SHARED)
        return [tied]
    tie_break, numbers = tie_breaks[0], {each.entrant for each in tied}
    parts = _split(tied, lambda each: _MEASURES[tie_break](each, numbers))
    # When it leaves a smaller group tied, the results within that group count afresh.
    again = tie_break is TieBreak.HEAD_TO_HEAD and len(parts) > 1
    groups: list[list[Standing]] = []
    above = 0.0
    for value, part in parts:
        below = _break_ties(part, tie_breaks if again else tie_breaks[1:])
        if groups:
            groups[-1][-1].tie = Tie(below[0][0].entrant, tie_break, above, value)
        groups += below
        above = value
    return groups


def _split(
    standings: Iterable[Standing], value: Callable[[Standing], Score]
) -> list[tuple[Score, list[Standing]]]:
    ordered = sorted(standings, key=value, reverse=True)
    return [(shared, list(group)) for shared, group in groupby(ordered, value)]
