"""API calls for reading circles and playing again."""

from typing import Annotated

from ninja import Path, Router
from pydantic import BaseModel, Field, WithJsonSchema

from games import models, play
from games.circles import playing, summaries
from games.circles.summaries import Summary
from games.models.game import PUBLIC_ID
from games.refusals import NoSuchCircle
from games.rules import RuleSet
from games.table.api.routes import Joining
from games.table.api.schemas import Game
from games.web import limits, links
from games.web.api.errors import answers
from games.web.api.fields import NextPage, PageNumber, page_of
from games.web.api.tokens import Call

CIRCLES_A_PAGE = 50

router = Router()

CircleId = Annotated[
    str,
    WithJsonSchema({"type": "string", "pattern": f"^{PUBLIC_ID.pattern}$"}),
    Path(description="The last part of the circle's link."),
]


class CircleMember(BaseModel):
    name: str
    you: bool
    wins: int = Field(description="Over all the circle's games. A match is one win.")


class Circle(BaseModel):
    id: str
    url: str
    members: list[CircleMember] = Field(description="You come first.")
    games: list[str] = Field(description="The ids of those that are not over, the newest first.")
    hidden: bool = Field(description="You have hidden it.")
    closed: bool = Field(description="It takes no new games.")


class Circles(BaseModel):
    circles: list[Circle]
    next_page: NextPage


class PlayingAgain(Joining):
    first_to: int | None = Field(None, ge=1, le=play.MAX_FIRST_TO)
    clock: int | None = Field(
        None, ge=play.MIN_CLOCK, le=play.MAX_CLOCK, description="Seconds a move. Null for no clock."
    )
    rules: RuleSet | None = Field(None, strict=False)
    plain: bool | None = None


@router.get("circles", response=answers(Circles, 401), summary="List your circles")
def list_circles(request: Call, page: PageNumber = 1) -> Circles:
    """The same people, playing again. The latest come first. Hidden and closed ones are omitted."""
    rows = list(summaries.listed(request.auth)[page_of(page, CIRCLES_A_PAGE)])
    shown = [_shown(request, each) for each in summaries.summarise(rows[:CIRCLES_A_PAGE])]
    return Circles(circles=shown, next_page=page + 1 if len(rows) > CIRCLES_A_PAGE else None)


@router.get("circles/{circle_id}", response=answers(Circle, 401, 404), summary="Read a circle")
def read_circle(request: Call, circle_id: CircleId) -> Circle:
    """404 unless you are a member."""
    return _shown(request, _find(request, circle_id))


@router.post(
    "circles/{circle_id}/games",
    response=answers(Game, 401, 403, 404, 409, 429),
    summary="Play again",
)
def play_again(request: Call, circle_id: CircleId, body: PlayingAgain | None = None) -> Game:
    """Reserves the others' seats, on the last game's terms except for those that you give.
    If a game on these terms already waits, you join it. If a challenge on other terms waits for
    your answer, you get that, unanswered.
    """
    player, summary = request.auth, _find(request, circle_id)
    body = body or PlayingAgain.model_validate({})
    given = body.model_dump(exclude={"nonce"}, exclude_unset=True)
    terms = {name: value for name, value in given.items() if value is not None or name == "clock"}
    limits.spend_new_game(request, player)
    return Game.seen(request, playing.play_again(summary, player, body.nonce, **terms), player)


def _find(request: Call, circle_id: str) -> Summary:
    if summary := summaries.summary_of(models.Circle.objects.find(circle_id), request.auth):
        return summary
    raise NoSuchCircle


def _shown(request: Call, summary: Summary) -> Circle:
    return Circle(
        id=summary.circle.public_id,
        url=links.absolute(request, summary.circle.get_absolute_url()),
        members=[CircleMember(name=str(s), you=s.you, wins=s.wins) for s in summary.sides],
        games=summary.in_play,
        hidden=summary.member.hidden,
        closed=summary.is_closed,
    )
