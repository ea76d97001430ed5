"""Answering and ending claims. Only a browser can make one."""

from datetime import datetime

from ninja import Router
from pydantic import BaseModel, Field

from games.claims import answering
from games.models import Game
from games.refusals import Forbidden
from games.web.api.errors import answers
from games.web.api.tokens import Call
from games.web.models.claims import Claim, State

router = Router()


class ClaimOut(BaseModel):
    id: str
    game: str = Field(description="The id of a game at which it can be answered.")
    name: str = Field(description="The guest whose place is asked for.")
    yours: bool = Field(description="Whether you are that guest.")
    code: str = Field(description="The asker's screen shows the same.")
    browser: str = Field(examples=["Safari · iPhone"])
    state: State
    asked_at: datetime
    answered_by: str | None


class Claims(BaseModel):
    claims: list[ClaimOut]


class Answer(BaseModel, strict=True):
    code: str
    allow: bool


def _shown(claim: Claim, request: Call) -> ClaimOut:
    return ClaimOut(
        id=claim.public_id,
        game=claim.game.public_id,
        name=claim.name,
        yours=claim.guest_id == request.auth.pk,
        code=claim.code,
        browser=claim.browser,
        state=claim.state,
        asked_at=claim.asked_at,
        answered_by=claim.answerer_name if claim.answered_at else None,
    )


@router.get("claims", response=answers(Claims, 401), summary="List requests to be let in")
def list_claims(request: Call) -> Claims:
    """Those at your tables that wait for an answer or have had a yes, the newest first."""
    found = Claim.objects.open().concerning(request.auth)
    return Claims(claims=[_shown(claim, request) for claim in found])


@router.post(
    "games/{game_id}/claim/answer",
    response=answers(ClaimOut, 401, 403, 404, 409),
    summary="Answer a request",
)
def answer_claim(request: Call, game_id: str, body: Answer) -> ClaimOut:
    """A yes gives the asking browser that guest's place in this circle, and no more."""
    game = Game.objects.find(game_id)
    return _shown(answering.answer(game, request.auth, body.code, body.allow), request)


@router.post(
    "claims/{claim_id}/end",
    response=answers(ClaimOut, 401, 403, 404),
    summary="Shut a browser out",
)
def end_claim(request: Call, claim_id: str) -> ClaimOut:
    """For the guest whose place it has or asks for, and for the friend who said yes."""
    claim = Claim.objects.concerning(request.auth).find(claim_id)
    if not answering.may_end(claim, request.auth):
        raise Forbidden
    answering.end(claim)
    return _shown(Claim.objects.find(claim_id), request)
