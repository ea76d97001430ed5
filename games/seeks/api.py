from ninja import Router
from pydantic import BaseModel, Field

from games.seeks import queue
from games.table.api.routes import Joining
from games.table.api.schemas import Game
from games.web.api.errors import answers
from games.web.api.tokens import Call

router = Router()


class Seeking(BaseModel):
    game: Game | None = Field(description="Once you are paired, the match's game in play.")


@router.post("seeks", response=answers(Seeking, 401, 409, 429), summary="Find an opponent")
def seek(request: Call, body: Joining | None = None) -> Seeking:
    """Enters the queue for a first-to-3 with 30 seconds a move, rated if both are accounts.
    Call again within 15 seconds to keep the place. Once you are paired, it gives the game in
    play until that match is over. The call after that enters the queue again.
    """
    return _seeking(request, queue.enter(request.auth, body.nonce if body else None))


@router.post("seeks/cancel", response=answers(Seeking, 401), summary="Leave the queue")
def cancel_seek(request: Call) -> Seeking:
    """If you have already been paired, the match stands, and `game` says so."""
    return _seeking(request, queue.leave(request.auth))


def _seeking(request: Call, place: queue.Place) -> Seeking:
    return Seeking(game=Game.seen(request, place.game, request.auth) if place.game else None)
