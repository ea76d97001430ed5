"""API calls for reading a match and leaving it."""

from contextlib import suppress
from typing import Annotated

from django.http import HttpRequest
from ninja import Path, Router
from pydantic import BaseModel, Field, WithJsonSchema

from games import models, play
from games.matches import skill
from games.matches.finding import find
from games.models import Status
from games.models.game import PUBLIC_ID
from games.study.stored import StillSolving
from games.table.api.routes import Resigning
from games.web import links
from games.web.api.errors import answers
from games.web.api.tokens import TOKEN_OPTIONAL, Call, reader
from games.web.lanes import STUDY, runs_in

router = Router()

MatchId = Annotated[
    str,
    WithJsonSchema({"type": "string", "pattern": f"^{PUBLIC_ID.pattern}$"}),
    Path(description="The `id` in the `match` of any of its games."),
]


class Match(BaseModel):
    id: str
    url: str = Field(description="Its page. Add `record.txt` for the records of its games.")
    first_to: int
    status: Status
    scores: list[int] = Field(description="Games won, in seat order.")
    winners: list[int]
    left: list[int] = Field(description="The seats that left the match, or ran out of time.")
    games: list[str] = Field(description="Their ids, in order. Only the last can be in play.")
    skill: list[float] | None = Field(
        description="Each seat's mean result with the dice taken out: above 0.5 played better. "
        "Null until the match is over, and with three or four players."
    )


@router.get(
    "matches/{match_id}",
    auth=None,
    openapi_extra=TOKEN_OPTIONAL,
    response=answers(Match, 401, 404),
    summary="Read a match",
)
@runs_in(STUDY, "GET")
def read_match(request: HttpRequest, match_id: MatchId) -> Match:
    """Start one by giving `first_to` to POST games."""
    reader(request)
    match, contest = find(match_id)
    return _shown(request, match, skill.of_match(contest))


@router.post(
    "matches/{match_id}/resign",
    response=answers(Match, 401, 403, 404, 409),
    summary="Leave a match",
)
def resign_match(request: Call, match_id: MatchId, body: Resigning | None = None) -> Match:
    """You lose the match. With three or four players it ends after the game in play."""
    game = find(match_id).contest.present_game
    play.leave_contest(game.public_id, request.auth, body.seat if body else None)
    match, contest = find(match_id)
    with suppress(StillSolving):  # The seat has left, so this must not be a refusal.
        return _shown(request, match, skill.of_match(contest))
    return _shown(request, match, None)


def _shown(request: HttpRequest, match: models.Match, figures: tuple[float, float] | None) -> Match:
    return Match(
        id=match.public_id,
        url=links.absolute(request, match.url),
        first_to=match.first_to,
        status=Status(match.status),
        scores=list(match.wins),
        winners=list(match.winning_seats),
        left=list(match.departed_seats),
        games=match.game_public_ids,
        skill=list(figures) if figures else None,
    )
