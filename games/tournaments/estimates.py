"""How long a tournament will take. The figures are a guide: docs/tournaments.md gives them."""

import math
from datetime import timedelta

from games.play.setup import DAY
from games.play.timing import READING_TIME
from games.tournaments.models import System, Tournament
from games.tournaments.plan import Plan

# Perfect players need about 12 turns, and newcomers more.
TURNS_A_GAME = 20
# People use about a third of their time for a move.
SHARE_OF_CLOCK = 1 / 3
# With no clock, they play about as fast as with this one.
UNHURRIED_CLOCK = 60


def rounds_for(entrants: int) -> int:
    """How many rounds a round robin needs."""
    return entrants - 1 + entrants % 2


def length(plan: Plan | Tournament, entrants: int) -> timedelta:
    """A round lasts as long as its slowest match, which is taken to go the full distance."""
    clock = plan.clock or UNHURRIED_CLOCK
    game = TURNS_A_GAME * clock * SHARE_OF_CLOCK + READING_TIME.total_seconds()
    one_round = min((2 * plan.first_to - 1) * game, plan.deadline or math.inf)
    if plan.all_at_once:
        return _rounded(one_round)
    rounds = (plan.rounds or 1) if plan.system == System.SWISS else rounds_for(entrants)
    if entrants > 1:
        rounds = min(rounds, rounds_for(entrants))
    return _rounded(rounds * one_round + (rounds - 1) * plan.pause)


def _rounded(seconds: float) -> timedelta:
    unit = 5 * 60 if seconds < 5 * 3600 else 3600 if seconds < 2 * DAY else DAY
    return timedelta(seconds=unit * max(1, round(seconds / unit)))
