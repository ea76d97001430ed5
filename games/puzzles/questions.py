"""A puzzle with its answer, and judging a player's moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext_lazy as _

from games.puzzles import solving
from games.puzzles.making import Proven
from games.puzzles.puzzle import Kind, Puzzle
from games.puzzles.search import Rows
from games.refusals import MoveIllegal, MoveUnreadable, Refusal
from games.rules import IllegalMove, Move, Position, UnreadableMove
from games.solver import Table
from games.study.stored import table_for

# The moves that a player has made on a puzzle, one for each roll so far.
Line = tuple[Move, ...]


class NoSuchPuzzle(Refusal):
    status, code = 404, "no-such-puzzle"
    message = _("There is no puzzle at this address. Check that the link is complete.")


@dataclass(frozen=True)
class Question:
    puzzle: Puzzle
    answer: Line
    accepted: tuple[frozenset[Rows], ...]  # the right results of each roll

    @staticmethod
    def of(proven: Proven) -> "Question":
        puzzle, answer = proven.puzzle, proven.solution.moves
        accepted = (frozenset([solving.rows_of(each)]) for each in positions(puzzle, answer)[1:])
        return Question(puzzle, answer, tuple(accepted))

    def read(self, texts: Sequence[str]) -> Line:
        """The moves, which must be legal. There may be fewer of them than rolls."""
        position, line = self.puzzle.position, []
        if len(texts) > len(self.puzzle.rolls):
            raise MoveIllegal(_("That is more moves than this puzzle has rolls."))
        for roll, text in zip(self.puzzle.rolls, texts, strict=False):
            try:
                line.append(Move.parse(text))
                position = position.play(roll, line[-1])
            except UnreadableMove:
                raise MoveUnreadable from None
            except IllegalMove:
                raise MoveIllegal from None
        return tuple(line)

    def right_moves(self, line: Line) -> int:
        """How many moves come before the first wrong one."""
        for count, after in enumerate(positions(self.puzzle, line)[1:]):
            if solving.rows_of(after) not in self.accepted[count]:
                return count
        return len(line)

    def is_solved_by(self, line: Line) -> bool:
        return self.right_moves(line) == len(self.answer)

    def goes_on_after(self, line: Line) -> bool:
        """Whether every move so far is right, and a roll is left."""
        return self.right_moves(line) == len(line) < len(self.answer)


def positions(puzzle: Puzzle, line: Line) -> list[Position]:
    """At the start, and after each move."""
    found = [puzzle.position]
    for move in line:
        found.append(found[-1].after(move))
    return found


def as_text(line: Line) -> str:
    return ",".join(map(str, line))


def from_text(text: str) -> Line:
    return tuple(Move.parse(move) for move in text.split(",") if move)


def table_needed_by(kind: Kind, rules: str) -> Table | None:
    """Raises `StillSolving` while it is being built."""
    return table_for(rules) if kind is Kind.BEST else None


@lru_cache(maxsize=1024)
def find(puzzle_id: str) -> Proven:
    """Raises `NoSuchPuzzle` unless the id spells out a position with a proven answer."""
    puzzle = Puzzle.from_id(puzzle_id)
    solution = puzzle and solving.solution(puzzle, table_needed_by(puzzle.kind, puzzle.rules))
    if not (puzzle and solution):
        raise NoSuchPuzzle
    return Proven(puzzle, solution)
