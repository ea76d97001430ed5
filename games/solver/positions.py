"""What a table says about whole positions: exact for two players, an estimate for more."""

from itertools import combinations
from typing import NamedTuple

from games.rules import Face, Move, Position
from games.solver.tables import Table

# Each seat's chance, in seat order. They add up to 1: a shared win counts as a share.
Chances = tuple[float, ...]


class Option(NamedTuple):
    move: Move
    chances: Chances


def chances(table: Table, position: Position) -> Chances:
    """The chances before the player to move has rolled."""
    seats = range(1, len(position.trios) + 1)
    if position.winners:
        return tuple((seat in position.winners) / len(position.winners) for seat in seats)
    # Each pair is taken as a game of its own. Adding up the odds against a player is exact for
    # two, and for more whenever each player could be described by one strength.
    in_turn = sorted(position.remaining, key=lambda seat: seat < position.to_move)
    odds_against = dict.fromkeys(in_turn, 0.0)
    for sooner, later in combinations(in_turn, 2):
        chance = table.chance(position.trio(sooner), position.trio(later), position.house)
        odds_against[sooner] += (1 - chance) / chance
        odds_against[later] += chance / (1 - chance)
    weights = [1 / (1 + odds_against[seat]) if seat in odds_against else 0 for seat in seats]
    total = sum(weights)
    return tuple(weight / total for weight in weights)


def ranked(table: Table, position: Position, roll: Face) -> list[Option]:
    """Every move that the roll offers, the best for the mover first."""
    options = [Option(move, chances(table, position.after(move))) for move in position.moves(roll)]
    return sorted(options, key=lambda option: -option.chances[position.to_move - 1])
