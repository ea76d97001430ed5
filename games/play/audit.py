"""Checking each game's stored position against a replay of its moves."""

from collections.abc import Iterator

from games.dice import Dice
from games.models import Ended, Game, Move, Status
from games.models.table_state import TableState
from games.play import archive, progress
from games.record import RecordError, Stage, replay, replay_turns
from games.refusals import NoSuchGame
from games.rules import Position

_POSITION_FIELDS = ("turn", "house", "trios", "departed", "to_move", "rolls")


def audit() -> Iterator[tuple[Game, str | None]]:
    """Every game, with its first fault if it has one. Games may be played meanwhile."""
    for game, moves in archive.with_moves(Game.objects.all()):
        yield game, _first_fault(game, moves) and _fault_under_lock(game.public_id)


def _fault_under_lock(public_id: str) -> str | None:
    """Check again under the game's lock, in case a move came between two of our queries."""
    try:
        with progress.changing(public_id) as game:
            return _first_fault(game, list(game.moves.all()))
    except NoSuchGame:
        return None


def _first_fault(game: Game, moves: list[Move]) -> str | None:
    try:
        return next(_faults(game, moves), None)
    except RecordError as error:
        where = f"Turn {error.line}: " if error.line else ""
        return where + error.cause.value % error.details
    except ValueError as error:
        return f"A stored value cannot be read: {error}."


def _faults(game: Game, moves: list[Move]) -> Iterator[str]:
    if len(moves) != game.turn:
        yield f"It stands at turn {game.turn}, but has {len(moves)} moves."
    if not (game.secret or game.imported):
        yield "It has no secret."
    record = archive.record_of(game, moves)
    if game.started_at and len(record.players) != game.players:
        yield f"It is a game for {game.players}, but has {len(record.players)} players."
    if game.finished:
        stages = replay(record)
    elif game.status == Status.PLAYING:
        stages = list(replay_turns(record, Dice(bytes.fromhex(game.secret), record.nonces)))
    else:
        stages = []
    if not stages:
        stages = [Stage(Position.opening(game.rules, game.players, first=0), (), 0)]

    for turn, (move, stage) in enumerate(zip(moves, stages[:-1], strict=True)):
        yield from _differences(
            f"Before turn {turn + 1}", move, _expected_state(stage, turn), _POSITION_FIELDS
        )

    expected = _expected_state(stages[-1], len(moves))
    if game.finished:
        expected.to_move, expected.rolls = 0, ""
        if game.ended != Ended.STOPPED or game.imported:  # A stopped game's last roll was made.
            expected.rolls_made = stages[-2].rolls_made if moves else 0
    fields = (*_POSITION_FIELDS, "rolls_made", "winners")
    yield from _differences("As it stands", game, expected, fields)


def _expected_state(stage: Stage, turn: int) -> Game:
    """What `play` would have stored."""
    game = Game(
        public_id="",
        turn=turn,
        rolls=" ".join(stage.rolls),
        rolls_made=stage.rolls_made,
        winners=" ".join(map(str, stage.position.winners)),
    )
    game.stand_at(stage.position)
    return game


def _differences(
    when: str, stored: TableState, replayed: TableState, fields: tuple[str, ...]
) -> Iterator[str]:
    for field in fields:
        if (found := getattr(stored, field)) != (expected := getattr(replayed, field)):
            yield f"{when}, {field} is stored as {found!r}, but the moves give {expected!r}."
