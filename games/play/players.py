"""What becomes of a player's games when a guest joins an account, or an account is deleted."""

from django.db import transaction
from django.db.models import QuerySet

from games import dice, signals
from games.changes import writing
from games.models import Ended, Game, Leaving, Player, Seat, Status
from games.models.player import new_key
from games.play import progress
from games.play.seating import start_or_wait


def merge(guest: Player, into: Player) -> None:
    """Give all of a guest's seats to an account, and delete the guest."""
    with writing():
        open_games = _lock(guest)
        if not Player.objects.filter(pk=guest.pk).exists():
            return  # another tab got there first
        Seat.objects.filter(player=guest).update(player=into)
        Game.objects.filter(creator=guest).update(creator=into)
        Game.objects.filter(waiting_for=guest).update(waiting_for=into)
        for public_id in open_games:
            with progress.changing(public_id) as game:
                _carry_on(game, into)
        signals.player_merged.send(Player, guest=guest, into=into)
        Player.objects.filter(pk=guest.pk).delete()


def erase(player: Player) -> None:
    """Leave every game that is not over, and take the player's name off all of them."""
    with writing():
        open_games = _lock(player)
        Seat.objects.filter(player=player).update(name="")
        for public_id in open_games:
            with progress.changing(public_id) as game:
                _walk_out(game, player)
        signals.player_erased.send(Player, player=player)
        Player.objects.filter(pk=player.pk).update(name="", user=None, key=new_key())


def _carry_on(game: Game, player: Player) -> None:
    seats = [seat for seat in game.seats if seat.player_id == player.pk]
    reserved = [seat for seat in seats if not seat.taken]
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


def _walk_out(game: Game, player: Player) -> None:
    if game.status == Status.WAITING:
        progress.finish(game, ended=Ended.CANCELLED)
    for seat in game.seats_of(player):
        if not game.finished and seat.number in game.position.remaining:
            progress.leave(game, seat.number, Leaving.RESIGN)
    progress.save(game)


def _lock(player: Player) -> list[str]:
    """Lock a player, and the games of theirs that are not over. Return the ids of those games.

    A move locks its game and then, as it commits, the player whom it waits for. Any other order
    here could deadlock with it. So if the player sat down somewhere new in between, let go of
    everything and begin again.
    """
    while True:
        with transaction.atomic():
            # `merge` updates these, and a rematch locks one before the new game and its players.
            finished = player.created_games.locked().filter(status=Status.FINISHED)
            list(finished.order_by("pk").values_list("pk"))
            games = list(_open_games(Game.objects.locked(), player))
            Player.objects.select_for_update().filter(pk=player.pk).first()
            if not _open_games(Game.objects.all(), player).exclude(public_id__in=games).exists():
                return games
            transaction.set_rollback(True)


def _open_games(among: QuerySet[Game], player: Player) -> QuerySet[Game, str]:
    seated_at = Seat.objects.filter(player=player, finished_at=None).values("game")
    games = among.filter(pk__in=seated_at).exclude(status=Status.FINISHED)
    return games.order_by("pk").values_list("public_id", flat=True)
