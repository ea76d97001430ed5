"""The score of a match, and when it is over. docs/play.md gives the rules."""

from collections.abc import Collection
from typing import NamedTuple


class Score(NamedTuple):
    """`winners` is None while the match goes on, and empty if it ended with no winner."""

    wins: tuple[int, ...]
    winners: tuple[int, ...] | None = None


def after_game(
    wins: tuple[int, ...], first_to: int, game_winners: Collection[int], departed: Collection[int]
) -> Score:
    """The score after one more game. `departed` are the seats that have left the match."""
    if not game_winners:
        return Score(wins, ())
    wins = tuple(count + (seat in game_winners) for seat, count in enumerate(wins, 1))
    staying = {seat: count for seat, count in enumerate(wins, 1) if seat not in departed}
    best = max(staying.values(), default=0)
    if best < first_to and not departed:
        return Score(wins)
    return Score(wins, tuple(seat for seat, count in staying.items() if count == best))
