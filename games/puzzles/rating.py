"""The puzzle rating: Elo against each puzzle's own rating, on first tries only."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Player
from games.puzzles.making import Proven
from games.puzzles.models import Attempt
from games.puzzles.questions import Line, Question, as_text
from games.puzzles.storing import storing_an_answer

FIRST_RATING = 1000
# Elo's K starts high, so that a newcomer soon finds their level.
FIRST_K, LEAST_K, TRIES_TO_HALVE_K = 160, 32, 8


class PuzzleRating(NamedTuple):
    value: int = FIRST_RATING
    tries: int = 0


def rating_of(player: Player | None) -> PuzzleRating:
    if player is None:
        return PuzzleRating()
    latest = _rated(player).order_by("-number").values_list("rating_after", "number").first()
    return PuzzleRating(*latest or ())


def first_try(player: Player | None, puzzle_id: str) -> Attempt | None:
    return Attempt.objects.filter(player=player, puzzle=puzzle_id).first() if player else None


def record(player: Player, proven: Proven, line: Line) -> bool:
    """Store and rate this try, unless there was an earlier one. Return whether it counted."""
    with storing_an_answer(player):
        if first_try(player, proven.puzzle.id):
            return False
        attempt = Attempt(
            player=player,
            puzzle=proven.puzzle.id,
            moves=as_text(line),
            solved=Question.of(proven).is_solved_by(line),
            puzzle_rating=proven.solution.rating,
        )
        _rate(attempt, rating_of(player))
        attempt.save()
        return True


def recompute(player: Player) -> None:
    """Rate every try again, in order of time, after a guest's tries have joined an account's."""
    attempts, rating = list(_rated(player).order_by("answered_at", "pk")), PuzzleRating()
    for attempt in attempts:
        rating = _rate(attempt, rating)
    Attempt.objects.bulk_update(attempts, ["number", "rating_before", "rating_after"], 100)


def _rated(player: Player) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player, number__isnull=False)


def _rate(attempt: Attempt, before: PuzzleRating) -> PuzzleRating:
    assert attempt.puzzle_rating is not None
    expected = 1 / (1 + 10 ** ((attempt.puzzle_rating - before.value) / 400))
    k = max(LEAST_K, FIRST_K / (1 + before.tries / TRIES_TO_HALVE_K))
    after = PuzzleRating(before.value + round(k * (attempt.solved - expected)), before.tries + 1)
    attempt.rating_before, (attempt.rating_after, attempt.number) = before.value, after
    return after
