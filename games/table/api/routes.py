"""Starting, joining, reading and playing games."""

from datetime import datetime
from typing import Annotated

from django.db.models import Case, Q, When
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field, WithJsonSchema

from games import dice, models, play, signals
from games.models import Status
from games.play import history
from games.rules import MAX_PLAYERS, MIN_PLAYERS, Face, RuleSet
from games.table.api.schemas import Game, Level
from games.web import limits
from games.web.api.errors import answers
from games.web.api.fields import GameId, NextPage, PageNumber, judged_by_play, page_of
from games.web.api.tokens import TOKEN_OPTIONAL, Call, reader
from games.web.lanes import PLAY, STUDY, runs_in

GAMES_A_PAGE, ENTRIES_A_PAGE = 50, 500

router = Router()


class Joining(BaseModel, strict=True):
    nonce: Annotated[str | None, judged_by_play("?")] = Field(
        None,
        description="Your share in the dice. The server makes one if you do not.",
        json_schema_extra={"pattern": "^" + dice.NONCE.pattern[2:-2] + "$"},
    )


class NewGame(Joining):
    players: int = Field(ge=MIN_PLAYERS, le=MAX_PLAYERS, description="Bots count.", examples=[2])
    rules: RuleSet = Field(strict=False)
    bots: list[Level] | None = Field(None, description="They sit down after you.")
    clock: int | None = Field(
        None, ge=play.MIN_CLOCK, le=play.MAX_CLOCK, description="Seconds a move."
    )
    first_to: int = Field(
        1, ge=1, le=play.MAX_FIRST_TO, description="More than 1 makes it the first game of a match."
    )
    public: bool = Field(False, description="List it in the lobby. It then always has a clock.")
    rated: bool = Field(False, description="Accounts only, and no bots.")
    plain: bool = Field(False, description="The table does not say who is near a win.")
    hotseat: bool = Field(False, description="You take every seat that no bot has.")


class Starting(BaseModel, strict=True):
    bot: Level | None = Field(None, description="It takes every seat that nobody has taken.")


class NewMove(BaseModel, strict=True, json_schema_extra={"required": ["move", "turn"]}):
    move: Annotated[str, judged_by_play("")] = Field(
        default_factory=str, description="One of `legal_moves`.", examples=["SWAP own LSM"]
    )
    turn: Annotated[int | None, judged_by_play(None), WithJsonSchema({"type": "integer"})] = Field(
        default_factory=lambda: None,
        description="The game's `turn` when you chose the move, so that a retry is safe.",
    )


class Resigning(BaseModel, strict=True):
    seat: int | None = Field(None, description="Which of your seats, if you have several.")


class Games(BaseModel):
    games: list[Game]
    next_page: NextPage


class Entry(BaseModel):
    number: int = Field(description="Counts from 1, as in the record.")
    seat: int
    rolls: list[Face] = Field(description="The last was played. Empty for leaving out of turn.")
    move: str = Field(description="A move, `RESIGN` or `TIMEOUT`.")
    house_before: str
    trios_before: list[str]
    played_at: datetime


class History(BaseModel):
    moves: list[Entry]
    next_page: NextPage


@router.post("games", response=answers(Game, 401, 403, 429), summary="Start a game")
def create_game(request: Call, body: NewGame) -> Game:
    """You take seat 1. Give the game's `url` to the other players."""
    player = request.auth
    setup = play.Setup(**body.model_dump(exclude={"nonce"}, exclude_none=True))
    setup.check()
    limits.spend_new_game(request, player)
    return Game.seen(request, play.create(player, player.name, setup, body.nonce), player)


@router.get("games", response=answers(Games, 401), summary="List your games")
def list_games(
    request: Call,
    status: Annotated[Status | None, Query(description="Only games with this status.")] = None,
    waiting_for_you: Annotated[
        bool, Query(description="Only those in which you are to move, or to answer an invitation.")
    ] = False,
    page: PageNumber = 1,
) -> Games:
    """Those waiting for you come first, then the others that are not over, newest first."""
    player = request.auth
    seats = player.seats.filter(Q(taken=True) | Q(finished_at=None))
    games = models.Game.objects.filter(pk__in=seats.values("game"))
    if status:
        games = games.filter(status=status)
    if waiting_for_you:
        games = games.filter(waiting_for=player)
    urgency = Case(When(waiting_for=player, then=0), When(finished_at=None, then=1), default=2)
    rows = list(games.order_by(urgency, "-pk")[page_of(page, GAMES_A_PAGE)])
    listed = history.with_seats(rows[:GAMES_A_PAGE])
    # A plain list shows whether any game needs the player's presence, which spares a query.
    if status or waiting_for_you or any(game.notes_presence for game in listed):
        play.attend_everywhere(player)
    signals.games_seen.send(models.Game, games=listed, player=player)
    shown = [Game.seen(request, game, player) for game in listed]
    return Games(games=shown, next_page=page + 1 if len(rows) > GAMES_A_PAGE else None)


@router.get(
    "games/{game_id}",
    auth=None,
    openapi_extra=TOKEN_OPTIONAL,
    response=answers(Game, 401, 404),
    summary="Read a game",
)
@runs_in(PLAY, "GET")
def read_game(request: HttpRequest, game_id: GameId) -> Game:
    """With no token you are a watcher, so `you` is null and `legal_moves` is empty."""
    player, game = reader(request), models.Game.objects.find(game_id)
    game = play.attend(game, player)
    signals.games_seen.send(models.Game, games=[game], player=player)
    return Game.seen(request, game, player)


@router.post("games/{game_id}/join", response=answers(Game, 401, 403, 404, 409), summary="Join")
def join_game(request: Call, game_id: GameId, body: Joining | None = None) -> Game:
    """Takes the next seat. The game starts when it is full. Joining twice changes nothing.
    With a clock under an hour, it also waits until the others are there and in no other such
    game, and a public one gives 409 `player-away` while its creator is not.
    To stay there, keep its event stream open, or read it or your games once a minute.
    """
    player, nonce = request.auth, body.nonce if body else None
    return Game.seen(request, play.join(game_id, player, player.name, nonce), player)


@router.post(
    "games/{game_id}/start", response=answers(Game, 401, 403, 404, 409), summary="Start early"
)
def start_game_early(request: Call, game_id: GameId, body: Starting | None = None) -> Game:
    """Starts a game that you made with those who have joined, or with `bot` in the other seats.
    A rated game takes no bot. With a clock under an hour, it gives 409 `player-away` unless all
    are there. Once the game has begun, it changes nothing.
    """
    bot = (body.bot if body else None) or ""
    return Game.seen(request, play.start_early(game_id, request.auth, bot), request.auth)


@router.post(
    "games/{game_id}/moves",
    openapi_extra={"requestBody": {"required": True}},
    response=answers(Game, 401, 403, 404, 409),
    summary="Move",
)
@runs_in(PLAY, "POST")
def make_move(request: Call, game_id: GameId, body: NewMove | None = None) -> Game:
    """Refusals come in this order: 403 `no-seat`; 409 `not-in-play` or `stale-turn`;
    403 `not-your-turn`; 422 `bad-field`, `unreadable-move` or `illegal-move`.
    Bots that follow you have moved by the time of the answer.
    """
    body = body or NewMove()
    return Game.seen(request, play.move(game_id, request.auth, body.move, body.turn), request.auth)


@router.get(
    "games/{game_id}/moves",
    auth=None,
    openapi_extra=TOKEN_OPTIONAL,
    response=answers(History, 401, 404),
    summary="Read the history",
)
@runs_in(STUDY, "GET")
def read_history(request: HttpRequest, game_id: GameId, page: PageNumber = 1) -> History:
    """Every move, resignation and time-out, oldest first."""
    reader(request)
    rows = list(models.Game.objects.find(game_id).moves.all()[page_of(page, ENTRIES_A_PAGE)])
    entries = [
        Entry(
            number=row.turn + 1,
            seat=row.seat,
            rolls=list(row.own_faces),
            move=row.notation,
            house_before=row.house,
            trios_before=row.trios.split(","),
            played_at=row.played_at,
        )
        for row in rows[:ENTRIES_A_PAGE]
    ]
    return History(moves=entries, next_page=page + 1 if len(rows) > ENTRIES_A_PAGE else None)


@router.post("games/{game_id}/resign", response=answers(Game, 401, 403, 404, 409), summary="Resign")
def resign(request: Call, game_id: GameId, body: Resigning | None = None) -> Game:
    """Leaves a game in play, on your turn or not. In a match, it gives up only this game."""
    game = play.resign(game_id, request.auth, body.seat if body else None)
    return Game.seen(request, game, request.auth)


@router.post("games/{game_id}/cancel", response=answers(Game, 401, 403, 404, 409), summary="Cancel")
def cancel_game(request: Call, game_id: GameId) -> Game:
    """Calls off a game of yours that has not begun, or declines an invitation."""
    return Game.seen(request, play.cancel(game_id, request.auth), request.auth)


@router.post("games/{game_id}/leave", response=answers(Game, 401, 403, 404, 409), summary="Leave")
def leave_game(request: Call, game_id: GameId) -> Game:
    """Gives your seat back before the game begins, and later seats move up.
    If you made the game, or it is a challenge or a rematch, this cancels it.
    """
    return Game.seen(request, play.leave(game_id, request.auth), request.auth)
