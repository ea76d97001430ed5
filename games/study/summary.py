"""A player's accuracy and luck in one finished game, for the card at the end of it."""

from typing import NamedTuple

from games.models import Game, Seat
from games.review import SWING
from games.solver import stored_table
from games.study.models import Performance
from games.study.skill import Verdict, verdict_on_game
from games.study.stored import review_of

# Bounds the work of a request that every player makes at the end of every game.
MAX_TURNS_REVIEWED = 120


class Summary(NamedTuple):
    seat: Seat
    accuracy: float | None
    luck: float
    skill: float | None = None  # only with two players

    @property
    def lucky(self) -> bool:
        return self.luck >= SWING

    @property
    def unlucky(self) -> bool:
        return self.luck <= -SWING


def summaries(game: Game, seats: list[Seat]) -> list[Summary]:
    """One for each seat, or none while the figures cannot be had cheaply."""
    if not seats or not game.turn:
        return []
    stored = Performance.objects.filter(due_at=None).in_bulk([seat.pk for seat in seats])
    if len(stored) == len(seats):
        rows = ((seat, stored[seat.pk]) for seat in seats)
        return [Summary(seat, row.accuracy, row.luck, row.skill) for seat, row in rows]
    if game.turn > MAX_TURNS_REVIEWED or not (table := stored_table(game.rules)):
        return []
    review = review_of(table, game, game.moves_between(0, game.turn))
    return [
        Summary(
            seat,
            review.accuracy(seat.number),
            review.balance(seat.number).luck,
            review.skill(seat.number) if review.exact else None,
        )
        for seat in seats
    ]


def verdict(game: Game, found: list[Summary]) -> Verdict | None:
    if not found or found[0].skill is None:
        return None
    skill = found[0].skill if found[0].seat.number == 1 else 1 - found[0].skill
    had_a_choice = any(each.accuracy is not None for each in found)
    return verdict_on_game(game, skill, [each.seat for each in found], had_a_choice=had_a_choice)
