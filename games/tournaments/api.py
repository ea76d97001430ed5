"""Tournaments for programs."""

from datetime import datetime
from functools import lru_cache
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from ninja import Path, Router
from pydantic import AwareDatetime, BaseModel, Field, WithJsonSchema

from games import play
from games.models import Player, Status
from games.models.game import PUBLIC_ID
from games.rules import RuleSet
from games.tournaments import entering, models, organising, plan, snapshot
from games.tournaments.models import Attendance, Ending, Outcome, System
from games.tournaments.snapshot import Snapshot
from games.tournaments.standings import TieBreak
from games.web import limits, links
from games.web.api.errors import answers
from games.web.api.tokens import TOKEN_OPTIONAL, Call, reader

router = Router()

# Described, not enforced: an id of the wrong form is a 404, like any other unknown one.
TournamentId = Annotated[
    str,
    WithJsonSchema({"type": "string", "pattern": f"^{PUBLIC_ID.pattern}$"}),
    Path(description="The last part of the tournament's link."),
]


class NewTournament(BaseModel, strict=True):
    name: str = Field(description=f"Up to {models.MAX_NAME} characters.", examples=["Friday"])
    system: System = Field(strict=False)
    rules: RuleSet = Field(strict=False)
    first_to: int = Field(ge=1, le=play.MAX_FIRST_TO)
    clock: int | None = Field(
        None, ge=play.MIN_CLOCK, le=play.MAX_CLOCK, description="Seconds a move. Not for a class."
    )
    classroom: bool = Field(
        False, description="A Swiss with no clock and no chat, whose rounds go by hand."
    )
    rounds: int | None = Field(None, description=f"For a Swiss: 1 to {plan.MAX_ROUNDS}.")
    pause: int = Field(plan.USUAL_PAUSE, description="Seconds between rounds. 0 is allowed.")
    deadline: int | None = Field(
        None, description="Seconds a round. With a clock of a day or more, 14 times the clock."
    )
    all_at_once: bool = Field(False, description="For a round robin: start every pairing at once.")
    rated: bool = Field(False, description="Only accounts can then join.")
    listed: bool = Field(False, description="Show it on `/tournaments/`.")
    starts_at: AwareDatetime | None = Field(None, strict=False, description="Null: by `start`.")


class Standing(BaseModel):
    entrant: int = Field(description="A number that never changes.")
    name: str
    rank: int = Field(description="True ties share one.")
    points: float
    opponents_points: float = Field(description="Buchholz, or Sonneborn-Berger in a round robin.")
    skill: float
    tie_break: TieBreak | None = Field(description="What puts it above the next, on equal points.")
    presence: Attendance


class Pairing(BaseModel):
    round: int
    table: int
    entrants: list[int] = Field(description="In seat order. One for a bye.")
    game: str | None = Field(description="Its first game. Null for a bye, or until it begins.")
    match: str | None
    winner: int | None = Field(
        description="An entrant. Null in play, for a bye, or if neither won."
    )
    outcome: Outcome | None = Field(
        description="How it was decided. Null in play. `drawn` gives each half a point."
    )


class Tournament(BaseModel):
    id: str
    url: str = Field(description="The link for people.")
    code: str | None = Field(description="`/join/CODE/` leads to it. Null once it is over.")
    name: str
    system: System
    rules: RuleSet
    first_to: int
    clock: int | None
    classroom: bool
    pause: int
    deadline: int | None
    all_at_once: bool
    rated: bool
    listed: bool
    status: Status
    ended: Ending | None = Field(description="Why it finished.")
    round: int = Field(description="The latest to begin. 0 before the first.")
    rounds: int = Field(description="In a round robin it follows the entrants, from 0 at first.")
    paused: bool
    starts_at: datetime | None
    round_ends_at: datetime | None
    next_round_at: datetime | None = Field(description="Set between rounds.")
    you: int | None = Field(description="Your entrant's number.")
    standings: list[Standing] = Field(description="In order of rank.")
    pairings: list[Pairing] = Field(description="Of the rounds that have begun.")


@router.post(
    "tournaments", response=answers(Tournament, 401, 403, 409, 429), summary="Organise one"
)
def create_tournament(request: Call, body: NewTournament) -> HttpResponse:
    """Any player may. The organiser is not entered by it."""
    chosen = plan.Plan(**dict(body)).checked()
    plan.NEW_TOURNAMENTS.spend(limits.address(request))
    return _answer(request, plan.create(request.auth, chosen), request.auth)


@router.get(
    "tournaments/{tournament_id}",
    auth=None,
    openapi_extra=TOKEN_OPTIONAL,
    response=answers(Tournament, 401, 404),
    summary="Read a tournament",
)
def read_tournament(request: HttpRequest, tournament_id: TournamentId) -> HttpResponse:
    """For anyone with the link."""
    player = reader(request)
    return _answer(request, models.Tournament.objects.find(tournament_id), player)


_ACT = answers(Tournament, 401, 403, 404, 409, 429)


@router.post("tournaments/{tournament_id}/join", response=_ACT, summary="Join, or come back")
def join_tournament(request: Call, tournament_id: TournamentId) -> HttpResponse:
    """New entrants can join until half the rounds have begun. It also ends any absence."""
    return _answer(request, entering.join(tournament_id, request.auth), request.auth)


@router.post("tournaments/{tournament_id}/withdraw", response=_ACT, summary="Withdraw")
def withdraw_from_tournament(request: Call, tournament_id: TournamentId) -> HttpResponse:
    """It leaves a pairing in play as it is, and ends further ones."""
    return _answer(request, entering.withdraw(tournament_id, request.auth), request.auth)


@router.post("tournaments/{tournament_id}/start", response=_ACT, summary="Start it")
def start_tournament(request: Call, tournament_id: TournamentId) -> HttpResponse:
    """The organiser's. With over 32 entrants, or all pairings at once, round 1 follows shortly."""
    return _answer(request, organising.start(tournament_id, request.auth), request.auth)


def _answer(
    request: HttpRequest, tournament: models.Tournament, player: Player | None
) -> HttpResponse:
    """Written out here, as django-ninja would check thousands of pairings again for each reader."""
    entrant = entering.entrant_of(tournament, player)
    own = {"url": links.absolute(request, tournament.url), "you": entrant and entrant.number}
    shared = _described(snapshot.current(tournament), get_language())
    return HttpResponse(shared.model_copy(update=own).model_dump_json(), "application/json")


@lru_cache(maxsize=2)
def _described(state: Snapshot, language: str) -> Tournament:
    standings = [
        vars(each)
        | {
            "name": str(state.entrants[each.entrant]),
            "presence": state.entrants[each.entrant].presence,
            "skill": each.skill,
            "tie_break": each.tie and each.tie.broken_by,
        }
        for each in state.standings
    ]
    pairings = [
        {
            "round": each.round,
            "table": each.table,
            "entrants": each.numbers,
            "game": each.game_id,
            "match": each.match_id,
            "winner": each.winner and each.winner.number,
            "outcome": each.outcome or None,
        }
        for each in state.pairings
    ]
    tournament = state.tournament
    return Tournament.model_validate(
        vars(tournament)
        | {"id": tournament.public_id, "url": "", "you": None, "ended": tournament.ending or None}
        | {"code": tournament.join_code, "standings": standings, "pairings": pairings}
    )
