"""Moving, resigning and running out of time."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.models import Ended, Game, Leaving, Player, Seat, Status
from games.models.player import barred, barred_among
from games.play import presence, progress
from games.refusals import (
    BadField,
    Forbidden,
    MoveIllegal,
    MoveUnreadable,
    NoSeat,
    NotInPlay,
    NotYourTurn,
    StaleTurn,
)
from games.rules import IllegalMove, Move, UnreadableMove


def move(public_id: str, player: Player | None, notation: str, turn: int | None) -> Game:
    """Play a move that was chosen on turn `turn`. The order of the refusals is public."""
    with progress.changing(public_id) as game:
        seats = _require_seats_in_game(game, player)
        if turn is not None and turn != game.turn:
            raise StaleTurn
        if game.to_move not in seats or not game.roll:
            raise NotYourTurn
        if turn is None:
            raise BadField(_("The move came without its turn number. Please try again."))
        try:
            after = game.position.play(game.roll, Move.parse(notation))
        except UnreadableMove:
            raise MoveUnreadable from None
        except IllegalMove:
            raise MoveIllegal from None
        if (seat := game.seat(game.to_move)).stepped_out:  # No script has said that they are back.
            seat.stepped_out = False
            seat.save(update_fields=["stepped_out"])
        progress.enter(game, game.to_move, notation, after)
        progress.let_bots_move(game)
        progress.save(game)
    return game


def resign(public_id: str, player: Player | None, seat: int | None = None) -> Game:
    """Leave the game. Of a player's several seats: the one named, to move, or the lowest."""
    with progress.changing(public_id) as game:
        seats = _require_seats_in_game(game, player)
        if seat is not None and seat not in seats:
            raise Forbidden(_("That seat is not yours."))
        staying = [s.number for s in game.seats_in_play(player) if seat in (s.number, None)]
        if not staying:
            raise NotInPlay(_("You have already left this game."))
        leaver = game.to_move if game.to_move in staying else staying[0]
        progress.leave(game, leaver, Leaving.RESIGN)
        progress.save(game)
    return game


def leave_contest(public_id: str, player: Player | None, seat: int | None = None) -> Game:
    """Leave the match that this game is one of, or else the game. Return the game in play."""
    with progress.changing(public_id) as named:
        game = [named, *progress.lock_later_games(named)][-1]
        if game.match_id and game.finished and game.seats_of(player):
            raise NotInPlay(_("This match is over."))
        seats = _require_seats_in_game(game, player)
        if seat is not None and seat not in seats:
            raise Forbidden(_("That seat is not yours."))
        staying = [n for n in progress.seats_in_contest(game, player) if seat in (n, None)]
        if not staying:
            raise NotInPlay(_("You have already left this game."))
        progress.leave_contest(game, game.to_move if game.to_move in staying else staying[0])
        progress.save(game)
    return game


def time_out(public_id: str) -> Game:
    """End the mover's contest if their time is up. After a move that got in first, it is not."""
    with progress.changing(public_id) as game:
        if game.deadline and game.deadline <= game.changed_at:
            game.cut_off = game.cut_off or presence.nobody_reached_the_site(game)
            progress.leave_contest(game, game.to_move, Leaving.TIMEOUT)
            progress.save(game)
    return game


def resign_suspended(public_id: str) -> None:
    """Resign the seats of suspended players, which can never move again."""
    with progress.changing(public_id) as game:
        left = [progress.leave_with_every_seat(game, each) for each in barred_among(game.people)]
        if any(left):
            progress.save(game)


def held_up_by_suspended(player: Player | None = None) -> QuerySet[Game, str]:
    """The ids of games in play in which only `resign_suspended` would end someone's wait."""
    seats = Seat.objects.filter(barred("player"), finished_at=None)
    if player:
        seats = seats.filter(player=player)
    others = Seat.objects.filter(game=OuterRef("game"), bot="").exclude(player=OuterRef("player"))
    games = Game.objects.filter(pk__in=seats.filter(Exists(others)).values("game"))
    return games.filter(status=Status.PLAYING, clock=None).values_list("public_id", flat=True)


def stop(public_id: str) -> Game:
    """Staff end a game with no winner. Its moves stay as they are."""
    with progress.changing(public_id) as game:
        if game.finished:
            raise NotInPlay
        game.bot_due_at = None
        progress.finish(game, ended=Ended.STOPPED if game.started_at else Ended.CANCELLED)
        progress.save(game)
    return game


def move_bots(public_id: str) -> Game:
    """Go on with a game whose bot had to wait for its table."""
    with progress.changing(public_id) as game:
        turn = game.turn
        progress.let_bots_move(game)
        if game.turn != turn:
            progress.save(game)
    return game


def _require_seats_in_game(game: Game, player: Player | None) -> set[int]:
    seats = {seat.number for seat in game.seats_of(player)}
    if not seats:
        raise NoSeat
    if game.status == Status.WAITING:
        raise NotInPlay(_("This game has not begun yet."))
    if game.finished:
        raise NotInPlay
    return seats
