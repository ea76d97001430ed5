"""What a roll of the die allows."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from games.rules.actions import Action, RuleSet, ways
from games.rules.trio import Trio


class Face(StrEnum):
    """The sides of the die, in the order that committed dice number them."""

    TIP = "TIP"
    HOP = "HOP"
    SWAP = "SWAP"
    AIM = "AIM"
    DIG = "DIG"
    WILD = "WILD"


class Target(StrEnum):
    OWN = "own"
    HOUSE = "house"


class UnreadableMove(ValueError):
    """The text is not a move in any position."""


@dataclass(frozen=True, slots=True)
class Move:
    """An action, its target, and the target's trio afterwards. `PASS` has none of the three."""

    action: Action | None
    target: Target | None
    result: Trio | None

    @staticmethod
    def parse(text: str) -> "Move":
        if text == "PASS":
            return PASS
        try:
            action, target, result = text.split(" ", 2)
            return Move(Action(action), Target(target), Trio.parse(result))
        except ValueError:
            raise UnreadableMove(
                f"{text!r:.40} is not a move: write it like 'HOP own LM S', or 'PASS'"
            ) from None

    def pieces_taken(self, before: Trio) -> str:
        """The pieces that a player picks up to make this move on that trio, bottom first."""
        # Every move of the publisher's rules is a basic one too.
        options = ways(RuleSet.BASIC, self.action, before) if self.action else ()
        return next((way.pieces for way in options if way.result == self.result), "")

    def __str__(self) -> str:
        return f"{self.action} {self.target} {self.result}" if self.action else "PASS"


PASS = Move(None, None, None)


def legal_moves(rules: str, roll: str, own: Trio, house: Trio) -> tuple[Move, ...]:
    """The moves that this roll offers. None at all means: roll again."""
    on_own, house_actions = _choices(rules, roll, own)
    on_house = _moves(rules, house_actions, Target.HOUSE, house)
    if on_own:
        return on_own + on_house
    return (*on_house, PASS) if on_house else ()


@cache
def _choices(rules: str, roll: str, own: Trio) -> tuple[tuple[Move, ...], tuple[Action, ...]]:
    """The moves on the player's own trio, and the actions that may go to the House."""
    rules, wild = RuleSet(rules), Face(roll) is Face.WILD
    actions = tuple(Action) if wild else (Action(roll),)
    any_action = wild and rules is RuleSet.PUBLISHER
    for_house = tuple(action for action in actions if any_action or not ways(rules, action, own))
    return _moves(rules, actions, Target.OWN, own), for_house


@cache
def _moves(rules: str, actions: tuple[Action, ...], target: Target, trio: Trio) -> tuple[Move, ...]:
    moves = (
        Move(action, target, way.result)
        for action in actions
        for way in ways(RuleSet(rules), action, trio)
    )
    return tuple(dict.fromkeys(moves))
