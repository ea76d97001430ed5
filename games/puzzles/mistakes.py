"""A player's own mistakes, which come back until they are learnt.

A game is queued as it ends, and the worker stores its mistakes. Until then, pages find them.
"""

from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game, Leaving, Move, Player
from games.models.transactions import writing
from games.play.locks import lock_players
from games.puzzles import solving
from games.puzzles.models import Repetition, UnreadSeat
from games.puzzles.puzzle import Kind, Puzzle
from games.puzzles.questions import Line, Question
from games.puzzles.search import Rows, results
from games.puzzles.storing import storing_an_answer
from games.review import MISTAKE
from games.rules import RuleSet
from games.solver.symmetry import NUMBER
from games.study.stored import table_for

TURNS_A_GAME, WORST_A_GAME = 100, 5
# The most games that one page, or one round of the worker, reads.
GAMES_AT_ONCE = 50
RETRY_AFTER = timedelta(minutes=5)
# The wait after a wrong answer, then after each right one in a row. One more, and it is learnt.
INTERVALS = (timedelta(minutes=10), timedelta(days=1), timedelta(days=3), timedelta(days=7))


class Mistake(NamedTuple):
    puzzle_id: str
    game_id: str
    turn: int  # from 1
    due_at: datetime | None  # None once it has been learnt
    right_in_a_row: int = 0

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()


class Deck:
    """All of a player's mistakes. The stored ones are counted in the database, and not loaded."""

    def __init__(self, player: Player | None) -> None:
        self._now = timezone.now()
        # Those that the worker has yet to store. All are due, and each replaces its stored row.
        self._fresh = _fresh_mistakes(player) if player else {}
        rows = Repetition.objects.filter(player=player) if player else Repetition.objects.none()
        self._rows = rows.exclude(puzzle__in=self._fresh)

    def find(self, puzzle_id: str) -> Mistake | None:
        row = self._rows.filter(puzzle=puzzle_id).first()
        return _stored(row) if row else self._fresh.get(puzzle_id)

    def due(self, limit: int) -> list[Mistake]:
        """The most recently due first: a fresh mistake is the one best remembered."""
        rows = self._rows.filter(due_at__lte=self._now).order_by("-due_at", "pk")[:limit]
        found = [*self._fresh.values(), *map(_stored, rows)]
        return sorted(found, key=lambda each: each.due_at or self._now, reverse=True)[:limit]

    @cached_property
    def due_count(self) -> int:
        return len(self._fresh) + self._rows.filter(due_at__lte=self._now).count()

    @cached_property
    def next_due_at(self) -> datetime | None:
        coming = self._rows.filter(due_at__gt=self._now).order_by("due_at")
        return coming.values_list("due_at", flat=True).first()

    @cached_property
    def learnt(self) -> int:
        return self._rows.filter(due_at=None).count()


def _fresh_mistakes(player: Player) -> dict[str, Mistake]:
    """By puzzle id, from the player's queued games, unless they have been answered since."""
    mistakes: dict[str, Mistake] = {}
    waiting = UnreadSeat.objects.filter(player=player).select_related("seat__game")
    for queued in waiting.order_by("-seat__finished_at", "-pk")[:GAMES_AT_ONCE]:
        for mistake in _made_in(queued):
            mistakes.setdefault(mistake.puzzle_id, mistake)
    for row in Repetition.objects.filter(player=player, puzzle__in=list(mistakes)):
        if not _is_made_again(mistakes[row.puzzle], row):
            del mistakes[row.puzzle]
    return mistakes


def question_for(mistake: Mistake) -> Question:
    """Any move that the review would not call a mistake is right."""
    puzzle = Puzzle.from_id(mistake.puzzle_id)
    assert puzzle
    errors = _errors(puzzle)
    path = solving.rows_of(puzzle.position), min(errors, key=errors.__getitem__)
    accepted = frozenset(rows for rows, error in errors.items() if error < MISTAKE)
    return Question(puzzle, solving.moves_along(puzzle, path), (accepted,))


def record(player: Player, mistake: Mistake, line: Line) -> None:
    """Set when it comes back. Only the first answer after it fell due counts."""
    solved = question_for(mistake).is_solved_by(line)
    with storing_an_answer(player):
        now, puzzle = timezone.now(), mistake.puzzle_id
        if mistake.due_at is None or mistake.due_at > now:
            return
        stored = Repetition.objects.filter(player=player, puzzle=puzzle)
        if stored.filter(answered_at__gte=mistake.due_at).exists():
            return  # Another device has just answered it.
        right = mistake.right_in_a_row + 1 if solved else 0
        fields = {
            "game_id": mistake.game_id,
            "turn": mistake.turn,
            "right_in_a_row": right,
            "answered_at": now,
            "due_at": now + INTERVALS[right] if right < len(INTERVALS) else None,
        }
        Repetition.objects.update_or_create(player=player, puzzle=puzzle, defaults=fields)


def _stored(row: Repetition) -> Mistake:
    return Mistake(row.puzzle, row.game_id, row.turn, row.due_at, row.right_in_a_row)


def _is_made_again(mistake: Mistake, row: Repetition) -> bool:
    """Making the same mistake in a later game starts it afresh."""
    return mistake.due_at is not None and mistake.due_at > row.last_met_at


def request_for(game: Game) -> None:
    """Queue a finished game's seats. A deleted account's seat has no name."""
    if game.players == 2 and game.turn and not game.hotseat:
        UnreadSeat.objects.bulk_create(
            UnreadSeat(seat=seat, player_id=seat.player_id, due_at=game.changed_at)
            for seat in game.seats
            if seat.player_id and seat.name
        )


def unread(now: datetime) -> QuerySet[UnreadSeat]:
    return UnreadSeat.objects.filter(due_at__lte=now)


def store_unread(now: datetime) -> None:
    """Store the mistakes of a batch of queued seats."""
    failures = []
    for queued in unread(now).select_related("seat__game").order_by("due_at")[:GAMES_AT_ONCE]:
        try:
            _store(queued, _made_in(queued))
        except Exception as failure:  # It must not hold up the others.
            failures.append(failure)
            with writing():
                unread(now).filter(pk=queued.pk).update(due_at=now + RETRY_AFTER)
    if failures:
        raise failures[0]


def _store(queued: UnreadSeat, made: list[Mistake]) -> None:
    with writing():
        lock_players([queued.player_id])
        # Another worker may have been first, or the player may have signed up or been deleted.
        deleted, _ = UnreadSeat.objects.filter(pk=queued.pk, player=queued.player_id).delete()
        if not deleted:
            return
        for mistake in made:
            key = {"player_id": queued.player_id, "puzzle": mistake.puzzle_id}
            row = Repetition.objects.filter(**key).first() or Repetition(**key)
            if row.pk is None or _is_made_again(mistake, row):
                row.game_id, row.turn, row.due_at = mistake.game_id, mistake.turn, mistake.due_at
                row.right_in_a_row, row.answered_at = 0, None
                row.save()


def _made_in(queued: UnreadSeat) -> list[Mistake]:
    seat, game = queued.seat, queued.seat.game
    return [
        Mistake(puzzle_id, game.public_id, turn, seat.finished_at)
        for puzzle_id, turn in _worst_turns(game.public_id, RuleSet(game.rules), seat.number)
    ]


@lru_cache(maxsize=4096)
def _worst_turns(game_id: str, rules: RuleSet, seat: int) -> list[tuple[str, int]]:
    """The puzzle id and number of each. A finished game never changes, so this can be cached."""
    moves = Move.objects.filter(game__public_id=game_id, seat=seat, turn__lt=TURNS_A_GAME)
    found = []
    for stored in moves.exclude(notation__in=Leaving.values):
        before, played = stored.position_under(rules), stored.move
        assert played
        assert stored.roll
        trios = before.trio(seat), before.trio(3 - seat)
        puzzle = Puzzle(Kind.BEST, rules, before.house, trios, (stored.roll,))
        error = _errors(puzzle)[solving.rows_of(puzzle.position.after(played))]
        if error >= MISTAKE:
            found.append((error, puzzle.id, stored.turn + 1))
    return [each[1:] for each in sorted(found, reverse=True)[:WORST_A_GAME]]


def _errors(puzzle: Puzzle) -> dict[Rows, float]:
    """The chance that each result gives away."""
    offered = results(puzzle.rules, puzzle.rolls[0], solving.rows_of(puzzle.position))
    worth = solving.worths(table_for(puzzle.rules), NUMBER[puzzle.trios[1]], offered)
    best = max(worth.values())
    return {rows: best - each for rows, each in worth.items()}
