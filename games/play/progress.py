"""Advancing a locked game: entries, rolls, bots and the end. Callers check permission."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from games import bots, signals
from games.changes import announce
from games.dice import Dice
from games.models import Ended, Game, Leaving, Match, Move, Player, Result, Status
from games.models.circle import lineup_of
from games.models.seat import CONTINUED
from games.models.transactions import writing
from games.play import circles, matches
from games.play.contests import Contest
from games.play.locks import lock_games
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


def lock_later_games(game: Game) -> list[Game]:
    """Lock the games that follow a locked one in its match. The last is its present game."""
    games = [game]
    # A game may end while this waits for its lock, and then there is one more.
    while game.match_id and games[-1].finished:
        later = Game.objects.filter(match=game.match_id, number__gt=games[-1].number)
        if not (locked := lock_games(later)):
            break
        games += locked
    for each in games[1:]:
        each.changed_at = timezone.now()
    return games[1:]


def save(game: Game) -> None:
    """Store a game. If that is its end and its match goes on, the next game begins."""
    match = game.match if game.finished else None
    if match:
        matches.count(match, game)
        if not match.finished:
            game.notice_due_at = None  # Mail tells of the match's end, not of each game's.
    is_being_seated = game.started_at in (None, game.changed_at)
    if is_being_seated:
        game.lineup = lineup_of(game)
    game.version += 1
    game.save_changes()
    announce(game)
    if game.number == 1 and is_being_seated:
        signals.seating_changed.send(Game, game=game)
    if not game.finished:
        return
    _store_results(game)
    if match and not match.finished:
        following = matches.store_next_game(match, game)
        start(following)
        save(following)  # Bots may have ended it already.
    else:
        signals.contest_finished.send(Game, contest=Contest(game))


def start(game: Game) -> None:
    if game.match:
        matches.begin(game.match)
    # A game that the site pairs, or a match's next, begins without ever being saved as waiting.
    if game.version:
        circles.form(game)
    game.status, game.started_at = Status.PLAYING, game.changed_at
    _begin_turn(game, Position.opening(game.rules, game.players, _dice(game).first_seat()))
    let_bots_move(game)


def enter(game: Game, seat: int, notation: str, after: Position) -> None:
    """Add an entry to the history, and bring the game to the position that it leads to."""
    entry = Move(game=game, turn=game.turn, rolls=game.rolls, seat=seat, notation=notation)
    entry.stand_at(game.position)
    entry.save()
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
    """Give up this one game."""
    enter(game, seat, how, game.position.without(seat))
    let_bots_move(game)


def leave_contest(game: Game, seat: int, how: Leaving = Leaving.RESIGN) -> None:
    """Give up a game in play, unless the seat already has, and the match that it belongs to."""
    if game.match:
        matches.mark_departed(game.match, seat)
    if seat in game.position.remaining:
        leave(game, seat, how)


def leave_with_every_seat(game: Game, player: Player) -> bool:
    """Take a player out of a contest in play. Return whether they were still in it."""
    seats = seats_in_contest(game, player)
    for seat in seats:
        if not game.finished:
            leave_contest(game, seat)
    return bool(seats)


def seats_in_contest(game: Game, player: Player | None) -> list[int]:
    """The player's seats that have not left the contest of this game, if the game is in play."""
    if game.status != Status.PLAYING:
        return []
    departed = Contest(game).departed
    return [seat.number for seat in game.seats_of(player) if seat.number not in departed]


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
        seat.match_result = _match_result(game.match, seat.number)
        seat.save(update_fields=["result", "match_result", "finished_at"])
    signals.game_finished.send(Game, game=game)


def _result(played: Game | Match, seat: int) -> Result:
    """Whoever left or ran out of time has lost, even if nobody went on to win."""
    if seat in played.winning_seats:
        return Result.WON
    return Result.LOST if played.winners or str(seat) in played.departed.split() else Result.VOID


def _match_result(match: Match | None, seat: int) -> str:
    if match is None:
        return ""
    return _result(match, seat) if match.finished else CONTINUED
