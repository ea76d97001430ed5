"""Two-player Treehouse, solved exactly. docs/solver.md describes the method."""

from games.rules import RuleSet, Trio
from games.solver.positions import Chances, Option, chances, ranked
from games.solver.shots import playable_faces, shot, winning_faces
from games.solver.tables import Table, solved_table, stored_table

__all__ = [
    "Chances",
    "Option",
    "Table",
    "chances",
    "playable_faces",
    "prepare",
    "ranked",
    "shot",
    "solved_table",
    "stored_table",
    "win_chance",
    "winning_faces",
]


def win_chance(rules: str, roller: Trio, opponent: Trio, house: Trio) -> float:
    """The chance that the player about to roll wins, if both play perfectly.

    It is 0 if the opponent already matches the House, and otherwise 1 if the roller does.
    The first call on a machine builds the table, which takes a few seconds.
    """
    return solved_table(rules).chance(roller, opponent, house)


def prepare() -> None:
    """Build every table that is missing, damaged or outdated. Processes may do so at once."""
    for rules in RuleSet:
        solved_table(rules)
