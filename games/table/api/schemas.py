"""A game as the API shows it. It holds no chances, and no secret until the game is over."""

from datetime import datetime
from typing import Literal, Self

from django.http import HttpRequest
from pydantic import BaseModel, Field

from games import models
from games.models import Cancellation, Ended, Status
from games.rules import Face, RuleSet
from games.web import links

Level = Literal["easy", "medium", "perfect"]


class Seat(BaseModel):
    number: int
    name: str
    bot: Level | None
    taken: bool = Field(description="False while it is only reserved.")
    left: bool = Field(description="Resigned, or ran out of time.")
    nonce: str | None = Field(description="What this seat added to the dice.")


class GamesMatch(BaseModel):
    id: str
    first_to: int
    number: int = Field(description="Of this game, from 1.")
    scores: list[int] = Field(description="The match's present score, in seat order.")
    winners: list[int] = Field(description="Those of the match.")
    next_game: str | None = Field(description="The id of the game after this one.")

    @classmethod
    def of(cls, game: models.Game, match: models.Match) -> Self:
        return cls(
            id=match.public_id,
            first_to=match.first_to,
            number=game.number,
            scores=list(match.wins),
            winners=list(match.winning_seats),
            next_game=match.id_after(game.number),
        )


class Game(BaseModel):
    id: str
    url: str = Field(description="The link for people. Add `events` for the event stream.")
    status: Status
    turn: int = Field(description="The number of entries in the history. Send it with a move.")
    roll: Face | None = Field(description="The face to be played. Null outside play.")
    rolls: list[Face] = Field(description="This turn's rolls, re-rolls too. The last is `roll`.")
    to_move: int | None = Field(description="A seat. Null outside play.")
    you: int | None = Field(description="Your seat: of several, the one to move, else the lowest.")
    house: str = Field(examples=["<L S M>"])
    trios: list[str] = Field(description="In seat order.", examples=[["LMS", "L> M> S>"]])
    legal_moves: list[str] = Field(
        description="Empty unless it is your turn.", examples=[["SWAP own LSM"]]
    )
    winners: list[int]
    ended: Ended | None = Field(description="Why the game finished with no winner.")
    cancellation: Cancellation | None = Field(description="Why it was `cancelled`, if known.")
    cancelled_by: int | None = Field(description="The seat that withdrew or declined it.")
    match: GamesMatch | None = Field(description="Null for a single game.")
    next_game: str | None = Field(description="In a match, the id of the game after this one.")
    rules: RuleSet
    players: int
    seats: list[Seat] = Field(description="Those taken or reserved so far.")
    public: bool
    rated: bool
    plain: bool = Field(description="Asked for, or else rated or in a tournament.")
    imported: bool = Field(description="Read from a record, not played here.")
    clock: int | None = Field(description="Seconds a move.")
    deadline: datetime | None = Field(description="When the mover runs out of time.")
    version: int = Field(description="Goes up at every change. The event stream sends it.")
    commitment: str | None = Field(description="The SHA-256 of the dice's secret.")
    secret: str | None = Field(description="Null until the game is over.")
    created_at: datetime
    finished_at: datetime | None

    @classmethod
    def seen(cls, request: HttpRequest, game: models.Game, by: models.Player | None) -> Self:
        position, you = game.position, game.you(by)
        moves = position.moves(game.roll) if game.roll and you == game.to_move else ()
        seats = [
            Seat.model_validate(
                {
                    "number": seat.number,
                    "name": str(seat),
                    "bot": seat.bot or None,
                    "taken": seat.taken,
                    "left": seat.number in position.departed,
                    "nonce": seat.nonce or None,
                }
            )
            for seat in game.seats
        ]
        match = GamesMatch.of(game, game.match) if game.match else None
        return cls(
            id=game.public_id,
            url=links.absolute(request, game.get_absolute_url()),
            status=Status(game.status),
            turn=game.turn,
            roll=game.roll,
            rolls=list(game.faces),
            to_move=game.to_move or None,
            you=you,
            house=game.house,
            trios=[trio.text for trio in position.trios],
            legal_moves=[str(move) for move in moves],
            winners=list(game.winning_seats),
            ended=Ended(game.ended) if game.ended else None,
            cancellation=Cancellation(game.cancellation) if game.cancellation else None,
            cancelled_by=game.cancelled_by,
            match=match,
            next_game=match.next_game if match else None,
            rules=position.rules,
            players=game.players,
            seats=seats,
            public=game.public,
            rated=game.rated,
            plain=game.is_plain,
            imported=game.imported,
            clock=game.clock,
            deadline=game.deadline,
            version=game.version,
            commitment=game.commitment or None,
            secret=game.revealed_secret or None,
            created_at=game.created_at,
            finished_at=game.finished_at,
        )
