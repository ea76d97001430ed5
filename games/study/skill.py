"""The figures of finished two-player games, stored or else worked out, for a match to add up."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.models import Game
from games.study.models import Performance
from games.study.stored import review_of, table_for

LEVEL = 0.5


class Play(NamedTuple):
    """One seat's figures in one game, as `games.review` defines them."""

    error: float = 0.0
    stake: float = 0.0
    luck: float = 0.0
    skill: float = LEVEL


def of_seat(number: int, games: Sequence[Game]) -> list[Play]:
    """One for each game. May raise `StillSolving`."""
    stored = Performance.objects.filter(seat__game__in=games, seat__number=number)
    rows = stored.exclude(skill=None).values_list("seat__game", *Play._fields)
    known = {game: Play(*figures) for game, *figures in rows}
    return [known.get(game.pk) or _worked_out(game.public_id)[number - 1] for game in games]


@lru_cache(maxsize=1024)
def _worked_out(public_id: str) -> tuple[Play, ...]:
    """Nothing is stored for a bot or on one device, nor for anyone until the worker gets to it."""
    game = Game.objects.find(public_id)
    if not game.turn:
        return Play(), Play()
    found = review_of(table_for(game.rules), game, game.moves_between(0, game.turn))
    balances = {seat: found.balance(seat) for seat in (1, 2)}
    return tuple(
        Play(-balance.own_moves, found.stake(seat), balance.luck, found.skill(seat))
        for seat, balance in balances.items()
    )


def was_given_up_at_once(game: Game) -> bool:
    """A game that was given up or stopped in its first round shows nobody's skill."""
    return bool(game.departed or game.ended) and game.turn <= game.players
