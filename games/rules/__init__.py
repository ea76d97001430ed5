"""The rules of Treehouse, in pure Python. docs/rules.md is their specification."""

from games.rules.actions import Action, RuleSet, Way, ways
from games.rules.moves import PASS, Face, Move, Target, UnreadableMove, legal_moves
from games.rules.position import MAX_PLAYERS, MAX_TURNS, MIN_PLAYERS, IllegalMove, Position
from games.rules.trio import ALL_TRIOS, OPENING_HOUSE, SIZES, TREE, Column, Facing, Trio

__all__ = [
    "ALL_TRIOS",
    "MAX_PLAYERS",
    "MAX_TURNS",
    "MIN_PLAYERS",
    "OPENING_HOUSE",
    "PASS",
    "SIZES",
    "TREE",
    "Action",
    "Column",
    "Face",
    "Facing",
    "IllegalMove",
    "Move",
    "Position",
    "RuleSet",
    "Target",
    "Trio",
    "UnreadableMove",
    "Way",
    "legal_moves",
    "ways",
]
