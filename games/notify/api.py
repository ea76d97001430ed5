"""Letting the other players know."""

from datetime import datetime

from ninja import Router
from pydantic import BaseModel, Field

from games.models import Game
from games.notify import reminders, telling
from games.refusals import NoSeat
from games.table.scene import Scene
from games.web.api.errors import answers
from games.web.api.fields import GameId
from games.web.api.tokens import Call

router = Router()


class Telling(BaseModel):
    seats: list[int] = Field(description="Who has yet to see the table. Empty if nobody.")
    text: str | None = Field(description="A sentence for them.")
    url: str | None = Field(description="A link whose preview shows the table as it stands.")
    may_remind: bool = Field(description="Whether the table offers “Remind”.")


class Reminded(BaseModel):
    seat: int
    next_at: datetime = Field(description="When that seat can next be reminded.")


@router.get("games/{game_id}/tell", response=answers(Telling, 401, 403, 404), summary="Tell them")
def read_message(request: Call, game_id: GameId) -> Telling:
    """A message to pass on to whoever is awaited or, at the end, to those who did not see it."""
    scene = Scene(Game.objects.find(game_id), request.auth)
    if not scene.you:
        raise NoSeat
    message = telling.message(request, scene)
    return Telling(
        seats=[seat.number for seat in message.to] if message else [],
        text=message.text if message else None,
        url=message.url if message else None,
        may_remind=reminders.Reminders(request.auth).offered(scene.game),
    )


@router.post(
    "games/{game_id}/remind", response=answers(Reminded, 401, 403, 404, 409, 429), summary="Remind"
)
def remind(request: Call, game_id: GameId) -> Reminded:
    """Sends a mail or a push to the player who is to move, or to accept, at most once a day.
    409 `unreachable` if they have neither on.
    """
    seat = reminders.remind(game_id, request.auth)
    return Reminded(seat=seat.number, next_at=seat.game.changed_at + reminders.ONCE_IN)
