"""API calls for the review of a finished game and the analysis of a position."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from games import reasons, review, solver
from games.refusals import BadField
from games.rules import MAX_PLAYERS, MIN_PLAYERS, Face, Position, RuleSet, Trio
from games.study import in_play
from games.study.stored import review_of, reviewable, table_for
from games.web.api.errors import answers
from games.web.api.fields import GameId, NextPage, PageNumber, page_of
from games.web.api.tokens import TOKEN_OPTIONAL, Call, reader
from games.web.lanes import STUDY, runs_in

# A turn costs up to 2 ms. Hardly any game has a second page.
TURNS_A_PAGE = 250

router = Router()

Chances = Annotated[list[float], Field(description="Each seat's chance to win, in seat order.")]
Exact = Annotated[bool, Field(description="True for two players. For more, it is an estimate.")]


class ReviewedTurn(BaseModel):
    number: int = Field(description="Counts from 1, as in the record.")
    seat: int
    roll: Face | None
    move: str = Field(description="A move, `RESIGN` or `TIMEOUT`.")
    best: str | None = Field(description="The best move for that roll.")
    luck: float = Field(description="What the roll added to the mover's chance.")
    error: float = Field(description="What the move gave away, beside the best one.")
    reason: reasons.Reason | None = Field(
        description="Why the move was a mistake. Null for an error under 0.03, and for leaving."
    )
    chances: Chances = Field(description="Each seat's chance after this turn.")


class Balance(BaseModel):
    """How a seat's chance changed over the turns of this page. The terms add up to the last."""

    seat: int
    opening: float
    own_rolls: float
    other_rolls: float
    own_moves: float
    other_moves: float
    leaving: float
    accuracy: float | None = Field(description="From 0 to 1. Null if no choice mattered.")


class Review(BaseModel):
    exact: Exact
    turns: list[ReviewedTurn]
    seats: list[Balance]
    next_page: NextPage


class RankedMove(BaseModel):
    move: str
    chances: Chances


class Analysis(BaseModel):
    exact: Exact
    chances: Chances = Field(description="Each seat's chance before the roll.")
    winners: list[int] = Field(description="The seats that already match the House.")
    moves: dict[Face, list[RankedMove]] = Field(
        description="For each face, its moves with the best first. None means: roll again."
    )


@router.get(
    "games/{game_id}/review",
    auth=None,
    openapi_extra=TOKEN_OPTIONAL,
    response=answers(Review, 401, 403, 404, 409),
    summary="Review a finished game",
)
@runs_in(STUDY, "GET")
def read_review(request: HttpRequest, game_id: GameId, page: PageNumber = 1) -> Review:
    """Splits each turn into luck and error. Until the game is over, it is a 409 `no-review`."""
    player, game = reader(request), reviewable(game_id)
    rows = list(game.moves.all()[page_of(page, TURNS_A_PAGE)])
    if not rows:
        return Review(exact=game.players == 2, turns=[], seats=[], next_page=None)
    if game.imported:  # Anyone can import the record of a game in play, with a move added.
        in_play.check(player, *(row.position_under(game.rules) for row in rows if row.turn))
    found = review_of(table_for(game.rules), game, rows[:TURNS_A_PAGE])
    return Review(
        exact=found.exact,
        turns=[_turn(turn, row.notation) for turn, row in zip(found.turns, rows, strict=False)],
        seats=[
            Balance(seat=seat, accuracy=found.accuracy(seat), **found.balance(seat)._asdict())
            for seat in range(1, game.players + 1)
        ],
        next_page=page + 1 if len(rows) > TURNS_A_PAGE else None,
    )


@router.get("analysis", response=answers(Analysis, 401, 403), summary="Analyse a position")
@runs_in(STUDY, "GET")
def analyse(
    request: Call,
    house: Annotated[str, Query(description="A trio.", examples=["<L S M>"])],
    trios: Annotated[
        list[str],
        Query(
            min_length=MIN_PLAYERS,
            max_length=MAX_PLAYERS,
            description="Repeat it for each seat, in order.",
            examples=[["LMS", "L> M> S>"]],
        ),
    ],
    to_move: Annotated[int, Query(ge=1, le=MAX_PLAYERS, description="A seat.")] = 1,
    rules: RuleSet = RuleSet.BASIC,
    roll: Annotated[Face | None, Query(description="Rank the moves of this face alone.")] = None,
) -> Analysis:
    """Everyone's chance with perfect play, and the worth of every move.
    A position that would value a move in a rated or tournament game of yours is a 403.
    """
    position, table = _position(rules, house, trios, to_move), table_for(rules)
    in_play.check(request.auth, position)
    moves = {
        face: [
            RankedMove(move=str(option.move), chances=list(option.chances))
            for option in solver.ranked(table, position, face)
        ]
        for face in ([roll] if roll else Face)
    }
    return Analysis(
        exact=len(trios) == 2,
        chances=list(solver.chances(table, position)),
        winners=list(position.winners),
        moves=moves,
    )


def _turn(turn: review.Turn, notation: str) -> ReviewedTurn:
    return ReviewedTurn(
        number=turn.number,
        seat=turn.entry.seat,
        roll=turn.entry.roll,
        move=notation,
        best=str(turn.best) if turn.best else None,
        luck=turn.luck,
        error=turn.error,
        reason=reasons.reason(turn),
        chances=list(turn.after),
    )


def _position(rules: RuleSet, house: str, trios: list[str], to_move: int) -> Position:
    if to_move > len(trios):
        raise BadField(f"to_move: there are only {len(trios)} seats.")
    try:
        goal, rows = Trio.parse(house), tuple(map(Trio.parse, trios))
    except ValueError as error:
        raise BadField(f"{error}.") from None
    return Position.set_up(rules, goal, rows, to_move)
