"""What becomes of a player's games when a guest signs up, a name changes, or an account goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from games import dice, signals
from games.models import Ended, Game, Player, Seat, Status
from games.models.player import new_key
from games.models.transactions import writing
from games.play import circles, progress, redrawing, unseating
from games.play.locks import lock_player_and_games
from games.play.seating import start_or_wait
from games.refusals import Conflict
from games.registry import player_rows


def merge(guest: Player, into: Player) -> None:
    """Give a guest's seats and other rows to an account or another guest, and delete the guest."""
    with writing():
        open_games = lock_player_and_games(guest)
        if not Player.objects.filter(pk=guest.pk).exists():
            return  # Another request has already merged this guest.
        if into.user:
            Seat.objects.filter(player=guest).name_after(into.user.username)
        circles.move_lineups(guest, into)
        player_rows.apply_sign_up(guest, into)
        for public_id in open_games:
            with progress.changing(public_id) as game:
                _update_after_merge(game, into)
        signals.player_merged.send(Player, guest=guest, into=into)
        Player.objects.filter(pk=guest.pk).delete()


def erase(player: Player) -> None:
    """Leave every game that is not over, and take the player's name off all of them."""
    with writing():
        open_games = lock_player_and_games(player)
        player.refresh_from_db()  # A repeated request may have deleted the account already.
        for public_id in open_games:
            with progress.changing(public_id) as game:
                _leave_for_good(game, player)
        player_rows.apply_deletion(player)
        player.seats.update(username="")
        signals.player_erased.send(Player, player=player)
        Player.objects.filter(pk=player.pk).update(name="", user=None, key=new_key(), bar_reason="")


@contextmanager
def renaming(player: Player) -> Iterator[None]:
    """A transaction in which to change the name of a player and their seats.

    At its end their open tables are redrawn, and other copies of the name are told to follow.
    """
    with writing():
        open_games = lock_player_and_games(player)
        if not Player.objects.filter(pk=player.pk).exclude(name="").exists():
            raise Conflict
        player.refresh_from_db()
        yield
        player.refresh_from_db()
        for public_id in open_games:
            redrawing.redraw(public_id)
        signals.player_renamed.send(Player, player=player)


def _update_after_merge(game: Game, player: Player) -> None:
    seats = [seat for seat in game.seats if seat.player_id == player.pk]
    reserved = [seat for seat in seats if not seat.taken]
    if len(seats) > 1 and game.status == Status.WAITING and len(game.seats) < game.players:
        # The game is still open, so nobody need play against themselves.
        unseating.free_seats(game, seats[1:])
        seats = seats[:1]
    if len(seats) > 1:
        game.rated = False
    if len(seats) == 1 or not reserved:
        progress.save(game)
    elif reserved == seats:
        # One player answers an invitation once, so the second seat would stay empty for ever.
        progress.finish(game, ended=Ended.CANCELLED)
        progress.save(game)
    else:
        # Whoever already sits at this table has accepted it.
        for seat in reserved:
            seat.taken, seat.nonce = True, dice.new_nonce()
            seat.save()
        start_or_wait(game)


def _leave_for_good(game: Game, player: Player) -> None:
    if game.status == Status.WAITING:
        unseating.remove_closed_account(game, player.pk)
    progress.leave_with_every_seat(game, player)
    progress.save(game)
