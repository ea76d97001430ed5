"""Holding a record against the rules and the dice."""

from collections.abc import Iterator
from typing import NamedTuple

from games.dice import Dice, commitment
from games.record.errors import Cause, UnverifiedRecord
from games.record.value import Departure, Ending, Entry, Record, write_seats
from games.rules import MAX_PLAYERS, MAX_TURNS, MIN_PLAYERS, Face, Position


class Stage(NamedTuple):
    """The table between two entries: the mover's rolls, and how many the game has had so far."""

    position: Position
    rolls: tuple[Face, ...]
    rolls_made: int


def verify(record: Record) -> None:
    """Check the commitment, the first seat, every roll, every move and the winners."""
    replay(record)
    if not record.secret:
        raise UnverifiedRecord(Cause.NO_SECRET, record.line)


def replay(record: Record) -> list[Stage]:
    """The opening and the table after each entry; none for a game that never began.

    Raises `UnverifiedRecord` at the first thing that the rules forbid or, if the record has a
    secret, that the dice did not give.
    """
    dice = _dice(record)
    stages = [] if _never_began(record) else list(replay_turns(record, dice))
    _check_result(record, stages[-1].position if stages else None)
    return stages


def replay_turns(record: Record, dice: Dice | None) -> Iterator[Stage]:
    """Like `replay` for a game that has begun, but heeding the turns alone and not the result."""
    entries, die = record.entries, dice.rolls() if dice else None

    def begin_turn(position: Position, turn: int, rolls_made: int) -> Stage:
        if position.winners:
            rolls: tuple[Face, ...] = ()
        elif die:
            rolls = position.roll(die)
        else:  # Each of the others may leave before the mover's line comes.
            coming = entries[turn : turn + MAX_PLAYERS]
            rolls = next((entry.rolls for entry in coming if entry.seat == position.to_move), ())
        return Stage(position, rolls, rolls_made + len(rolls))

    first = dice.first_seat() if dice else _apparent_first_seat(record)
    stage = begin_turn(Position.opening(record.rules, len(record.players), first), 0, 0)
    yield stage
    for turn, entry in enumerate(entries, 1):
        _check_seat(stage.position, entry, drawn=bool(dice) and turn == 1)
        if entry.seat == stage.position.to_move:
            _check_rolls(stage, entry)
            stage = begin_turn(_after(stage.position, entry), turn, stage.rolls_made)
        else:
            stage = stage._replace(position=stage.position.without(entry.seat))
        yield stage


def _dice(record: Record) -> Dice | None:
    if not record.secret:
        return None
    for tag, value in (("Commitment", record.commitment), ("Nonces", record.nonces)):
        if not value:
            raise UnverifiedRecord(Cause.MISSING_TAG, record.line, tag=tag)
    if commitment(record.secret) != record.commitment:
        raise UnverifiedRecord(Cause.COMMITMENT, record.tag_lines.get("Commitment", 0))
    return Dice(record.secret, record.nonces)


def _never_began(record: Record) -> bool:
    alone = len(record.players) < MIN_PLAYERS
    if alone and record.entries:
        raise UnverifiedRecord(Cause.PLAYER_COUNT, record.line)
    return alone or (record.ended in (Ending.CANCELLED, Ending.EXPIRED) and not record.entries)


def _apparent_first_seat(record: Record) -> int:
    seats = range(1, len(record.players) + 1)
    return next((entry.seat for entry in record.entries if entry.rolls and entry.seat in seats), 1)


def _check_seat(position: Position, entry: Entry, drawn: bool) -> None:
    if position.winners:
        raise UnverifiedRecord(Cause.ALREADY_WON, entry.line)
    if entry.seat not in position.remaining:
        raise UnverifiedRecord(Cause.NOT_IN_PLAY, entry.line, seat=entry.seat)
    if entry.seat != position.to_move and (entry.rolls or not isinstance(entry.move, Departure)):
        cause = Cause.FIRST_SEAT if drawn else Cause.OUT_OF_TURN
        raise UnverifiedRecord(cause, entry.line, expected=position.to_move, found=entry.seat)


def _check_rolls(stage: Stage, entry: Entry) -> None:
    position = stage.position
    if not entry.rolls:
        # At a real table a player may leave without picking up the die.
        if stage.rolls or not isinstance(entry.move, Departure):
            raise UnverifiedRecord(Cause.NO_ROLL, entry.line)
        return
    if entry.rolls != stage.rolls:
        raise UnverifiedRecord(
            Cause.ROLL, entry.line, expected=" ".join(stage.rolls), found=" ".join(entry.rolls)
        )
    *rolled_again, played = entry.rolls
    for roll in rolled_again:
        if position.moves(roll):
            raise UnverifiedRecord(Cause.NEEDLESS_ROLL, entry.line, roll=roll)
    if not position.moves(played):
        raise UnverifiedRecord(Cause.UNPLAYABLE_ROLL, entry.line, roll=played)


def _after(position: Position, entry: Entry) -> Position:
    if isinstance(entry.move, Departure):
        return position.without(entry.seat)
    if entry.move not in position.moves(entry.rolls[-1]):
        raise UnverifiedRecord(
            Cause.ILLEGAL_MOVE,
            entry.line,
            move=entry.move,
            roll=entry.rolls[-1],
            own=position.trio(entry.seat),
            house=position.house,
        )
    return position.after(entry.move)


def _check_result(record: Record, last: Position | None) -> None:
    winners = last.winners if last else ()
    line = record.tag_lines.get("Winners", record.line)
    if record.winners and not winners:
        raise UnverifiedRecord(Cause.NOT_WON, line)
    if record.winners is not None and record.winners != winners:
        raise UnverifiedRecord(
            Cause.WINNERS, line, expected=write_seats(winners), found=write_seats(record.winners)
        )
    if record.ended and (winners or not _fits_its_ending(record, last)):
        line = record.tag_lines.get("Ended", 0)
        raise UnverifiedRecord(Cause.FALSE_ENDING, line, ending=record.ended)
    # A secret comes out only at the end, so a record that has one must say how the game ended.
    if record.secret and not record.winners:
        if record.winners is None:
            raise UnverifiedRecord(Cause.MISSING_TAG, line, tag="Winners")
        if not record.ended:
            raise UnverifiedRecord(Cause.MISSING_TAG, line, tag="Ended")


def _fits_its_ending(record: Record, last: Position | None) -> bool:
    match record.ended:
        case Ending.TOO_LONG:
            return len(record.entries) == MAX_TURNS
        case Ending.STOPPED:
            return last is not None
        case Ending.DESERTED:
            if not (last and record.entries and isinstance(record.entries[-1].move, Departure)):
                return False
            return not record.bots or set(last.remaining) <= set(record.bots)
        case _:
            return not record.entries and len(record.players) < MAX_PLAYERS
