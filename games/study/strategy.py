"""The strategy page's examples. Only positions are written here: the solver gives the rest.

tests/study/test_strategy.py holds the page's advice against the solver, too.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from games.rules import PASS, Face, Move, Position, RuleSet, Trio, legal_moves
from games.solver import Option, Table, chances, ranked, winning_faces
from games.study.pictures import Picture, picture

RULES = RuleSet.BASIC
OPENING = Position.opening(RULES, players=2)
YOU, RIVAL = 1, 2


def your_winning_faces(after: Position) -> tuple[Face, ...]:
    return winning_faces(RULES, after.trio(YOU), after.house)


def their_winning_faces(after: Position) -> tuple[Face, ...]:
    return winning_faces(RULES, after.trio(RIVAL), after.house)


def your_faces_for_the_house(after: Position) -> tuple[Face, ...]:
    """The faces with which you could change the House or skip, and leave your own row alone."""
    return tuple(f for f in Face if PASS in legal_moves(RULES, f, after.trio(YOU), after.house))


class Example(NamedTuple):
    """A roll for you, a tempting move, and the faces that show why another is better."""

    own: str
    rival: str
    house: str
    roll: Face
    tempting: str
    counted: Callable[[Position], tuple[Face, ...]]

    @property
    def position(self) -> Position:
        trios = Trio.parse(self.own), Trio.parse(self.rival)
        return Position(RULES, Trio.parse(self.house), trios, to_move=YOU)


EXAMPLES = {
    "yours": Example(
        "L> S> M>", "L> M> S", "<L S M>", Face.AIM, "AIM own L> S M>", your_winning_faces
    ),
    "theirs": Example("L> M> S>", "<L M> S>", "<L S M>", Face.HOP, "PASS", their_winning_faces),
    "house": Example(
        "LS M>", "S> L> M>", "<S <L M>", Face.HOP, "HOP own L M> S", your_faces_for_the_house
    ),
}


class Choice(NamedTuple):
    picture: Picture
    counted: tuple[Face, ...]

    @property
    def faces(self) -> list[tuple[Face, bool]]:
        return [(face, face in self.counted) for face in Face]


class Worked(NamedTuple):
    example: Example
    choices: tuple[Choice, Choice]  # the tempting move, then the best


class Strategy:
    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def examples(self) -> dict[str, Worked]:
        return {name: self._worked(example) for name, example in EXAMPLES.items()}

    @property
    def first_moves(self) -> list[tuple[Face, Picture]]:
        return [(face, picture(OPENING, ranked(self.table, OPENING, face)[0])) for face in Face]

    @property
    def first_players_chance(self) -> float:
        return chances(self.table, OPENING)[YOU - 1]

    def _worked(self, example: Example) -> Worked:
        position, tempting = example.position, Move.parse(example.tempting)
        options = ranked(self.table, position, example.roll)

        def choice(option: Option) -> Choice:
            return Choice(picture(position, option), example.counted(position.after(option.move)))

        worse = next(option for option in options if option.move == tempting)
        return Worked(example, (choice(worse), choice(options[0])))
