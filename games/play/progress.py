"""Advancing a locked game: entries, rolls, bots and the end. Callers check permission."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from games import bots, signals
from games.changes import announce
from games.dice import Dice
from games.models import Ended, Game, Leaving, Move, Result, Status
from games.models.prepared import insert_row, update_row
from games.models.transactions import writing
from games.play.timing import wait_for
from games.rules import MAX_TURNS, Position

# Bots use this random source, never the game's dice.
_bot_randomness = random.SystemRandom()


@contextmanager
def changing(public_id: str) -> Iterator[Game]:
    """Lock a game for one transaction. Call `save` within it if anything changed."""
    with writing():
        game = Game.objects.find(public_id, lock=True)
        game.changed_at = timezone.now()
        yield game


def save(game: Game) -> None:
    game.version += 1
    game.save_changes()
    announce(game)
    if game.finished:
        _store_results(game)


def start(game: Game) -> None:
    game.status, game.started_at = Status.PLAYING, game.changed_at
    _begin_turn(game, Position.opening(game.rules, game.players, _dice(game).first_seat()))
    let_bots_move(game)


def enter(game: Game, seat: int, notation: str, after: Position) -> None:
    """Add an entry to the history, and bring the game to the position that it leads to."""
    entry = Move(game=game, turn=game.turn, rolls=game.rolls, seat=seat, notation=notation)
    entry.stand_at(game.position)
    insert_row(entry)
    game.turn += 1
    game.stand_at(after)
    if after.winners:
        finish(game, winners=after.winners)
    elif all(game.seat(number).bot for number in after.remaining):
        finish(game, ended=Ended.DESERTED)
    elif game.turn >= MAX_TURNS:
        finish(game, ended=Ended.TOO_LONG)
    elif seat == entry.to_move:
        _begin_turn(game, after)


def leave(game: Game, seat: int, how: Leaving) -> None:
    enter(game, seat, how, game.position.without(seat))
    let_bots_move(game)


def let_bots_move(game: Game) -> None:
    """Play until a person is to move. If a solver table is missing, the worker resumes later."""
    game.bot_due_at = None
    while game.roll and (bot := game.seat(game.to_move).bot):
        level, position = bots.Level(bot), game.position
        if not bots.ready(level, position.rules):
            game.bot_due_at = game.changed_at
            return
        move = bots.choose(level, position, game.roll, _bot_randomness)
        enter(game, game.to_move, str(move), position.play(game.roll, move))


def finish(game: Game, *, winners: tuple[int, ...] = (), ended: str = "") -> None:
    game.status, game.finished_at = Status.FINISHED, game.changed_at
    game.winners, game.ended = " ".join(map(str, winners)), ended
    game.to_move, game.rolls = 0, ""
    wait_for(game, None)


def _begin_turn(game: Game, position: Position) -> None:
    faces = position.roll(_dice(game).rolls(game.rolls_made))
    game.stand_at(position)
    game.rolls = " ".join(faces)
    game.rolls_made += len(faces)
    wait_for(game, game.seat(position.to_move).player_id)


def _dice(game: Game) -> Dice:
    return Dice(bytes.fromhex(game.secret), tuple(seat.nonce for seat in game.seats))


def _store_results(game: Game) -> None:
    for seat in game.seats:
        seat.finished_at = game.finished_at
        seat.result = _result(game, seat.number)
        update_row(seat, ["result", "finished_at"])
    signals.game_finished.send(Game, game=game)


def _result(game: Game, seat: int) -> Result:
    """Whoever resigned or ran out of time has lost, even if nobody went on to win."""
    if seat in game.winning_seats:
        return Result.WON
    return Result.LOST if game.winners or str(seat) in game.departed.split() else Result.VOID
