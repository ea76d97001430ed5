"""Puzzles for programs. Their day is UTC's."""

from typing import Annotated

from django.http import HttpRequest
from django.utils import timezone
from ninja import Path, Query, Router
from pydantic import BaseModel, Field, WithJsonSchema

from games.puzzles import daily, questions, rating, trainer
from games.puzzles.making import Proven
from games.puzzles.puzzle import ID, Kind
from games.puzzles.questions import Question
from games.reasons import Reason
from games.rules import Face, RuleSet
from games.study import in_play
from games.web.api.errors import answers
from games.web.api.tokens import TOKEN_OPTIONAL, Call, reader

router = Router()

# Described, not enforced: an id of the wrong form is a 404, like any other unknown one.
PuzzleId = Annotated[
    str,
    WithJsonSchema({"type": "string", "pattern": f"^{ID.pattern}$"}),
    Path(description="The last part of the puzzle's link."),
]


class Puzzle(BaseModel):
    id: str = Field(description="The same puzzle on every site, in every release.")
    kind: Kind = Field(
        description="`best`: find the best move. `route`: match the House on the last roll."
    )
    rules: RuleSet
    house: str
    trios: list[str] = Field(description="Yours, then for `best` the opponent's.")
    rolls: list[Face]
    level: int = Field(description="From 1, the easiest, to 7.")


class PuzzleAnswer(BaseModel, strict=True):
    moves: list[str] = Field(
        description="One for each roll. Fewer, or none, is giving up.",
        examples=[["SWAP own LSM"]],
    )


class PuzzleVerdict(BaseModel):
    solved: bool
    solution: list[str]
    rating: int | None = Field(description="Your puzzle rating now. Null with no token.")
    streak: int | None = Field(description="Your daily puzzles in a row. Null with no token.")


@router.get(
    "puzzles/daily",
    auth=None,
    openapi_extra=TOKEN_OPTIONAL,
    response=answers(Puzzle, 401),
    summary="Read today's puzzle",
)
def read_daily_puzzle(request: HttpRequest) -> Puzzle:
    """The same on every site. It changes at midnight, UTC."""
    reader(request)
    return _puzzle(daily.puzzle_of(timezone.now().date()))


@router.get("puzzles/next", response=answers(Puzzle, 401), summary="Read your next puzzle")
def read_next_puzzle(
    request: Call,
    kind: Kind | None = None,
    face: Annotated[Face | None, Query(description="Only `best`, with this roll.")] = None,
    mistake: Annotated[Reason | None, Query(description="Only `best`, inviting this.")] = None,
    rules: RuleSet = RuleSet.BASIC,
) -> Puzzle:
    """One at your level that you have not answered. It stays the same until you answer it."""
    focus = trainer.Focus(kind, face, mistake, rules).checked()
    return _puzzle(trainer.next_puzzle(request.auth, rating.rating_of(request.auth), focus))


@router.get(
    "puzzles/{puzzle_id}",
    auth=None,
    openapi_extra=TOKEN_OPTIONAL,
    response=answers(Puzzle, 401, 404),
    summary="Read a puzzle",
)
def read_puzzle(request: HttpRequest, puzzle_id: PuzzleId) -> Puzzle:
    reader(request)
    return _puzzle(questions.find(puzzle_id))


@router.post(
    "puzzles/{puzzle_id}/answer",
    auth=None,
    openapi_extra=TOKEN_OPTIONAL,
    response=answers(PuzzleVerdict, 401, 403, 404, 409, 429),
    summary="Answer a puzzle",
)
def answer_puzzle(request: HttpRequest, puzzle_id: PuzzleId, body: PuzzleAnswer) -> PuzzleVerdict:
    """With a token, your first answer counts: for your streak if it is a daily, else your rating.

    A move that is unreadable or illegal is a 422, and does not count.
    """
    player, proven, now = reader(request), questions.find(puzzle_id), timezone.now()
    in_play.check(player, proven.puzzle.position, rolls=proven.puzzle.rolls)
    question = Question.of(proven)
    line = question.read(body.moves)
    if player and (day := daily.day_of(proven, now.date())):
        daily.record(player, day, line, now, last_try=True)  # The answer is given away below.
    elif player:
        rating.record(player, proven, line)
    return PuzzleVerdict(
        solved=question.is_solved_by(line),
        solution=list(map(str, question.answer)),
        rating=rating.rating_of(player).value if player else None,
        streak=daily.streak_of(player, now.date()).current if player else None,
    )


def _puzzle(proven: Proven) -> Puzzle:
    puzzle = proven.puzzle
    return Puzzle(
        id=puzzle.id,
        kind=puzzle.kind,
        rules=puzzle.rules,
        house=str(puzzle.house),
        trios=list(map(str, puzzle.trios)),
        rolls=list(puzzle.rolls),
        level=proven.solution.level,
    )
