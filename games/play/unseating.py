"""Taking players out of a game that has not begun: by choice, a block, or a suspension."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games import signals
from games.models import Cancellation, Ended, Game, Player, Seat, Status
from games.models.blocks import Block, blocks_among
from games.models.player import barred, barred_among
from games.play import progress
from games.play.nonces import set_nonce_aside
from games.refusals import Conflict, Forbidden, NoSeat, NotInPlay


def cancel(public_id: str, player: Player | None) -> Game:
    """The creator withdraws a game, or an invited player declines it."""
    with progress.changing(public_id) as game:
        invited = {seat.player_id for seat in game.seats if not seat.taken}
        if player is None or player.pk not in {game.creator_id, *invited}:
            raise Forbidden(_("Only the player who started this game can cancel it."))
        _check_not_begun(game)
        remove_player(game, player.pk)
        progress.save(game)
    return game


def leave(public_id: str, player: Player | None) -> Game:
    """Give a seat back before the game begins. See `remove_player` for what becomes of the game."""
    with progress.changing(public_id) as game:
        if player is None or player.pk not in game.people:
            raise NoSeat(_("You have no seat in this game."))
        _check_not_begun(game)
        remove_player(game, player.pk)
        progress.save(game)
    return game


def expire(public_id: str) -> Game:
    """End an invitation that is still open. A game that has begun is left alone."""
    with progress.changing(public_id) as game:
        if game.status == Status.WAITING:
            progress.finish(game, ended=Ended.EXPIRED)
            progress.save(game)
    return game


def enforce_blocks_and_suspensions(public_id: str) -> None:
    with progress.changing(public_id) as game:
        if remove_blocked_and_suspended(game):
            progress.save(game)


def with_blocked_or_suspended(player: Player | None = None) -> QuerySet[Game, str]:
    """The ids of waiting games (or this player's) with a blocked pair or a suspended player."""
    blocks = Block.objects.filter(blocker=OuterRef("player"), blocked__seats__game=OuterRef("game"))
    seats = Seat.objects.filter(Exists(blocks) | barred("player"))
    games = Game.objects.filter(Exists(seats.filter(game=OuterRef("pk"))), status=Status.WAITING)
    if player:
        games = games.filter(pk__in=player.seats.filter(finished_at=None).values("game"))
    return games.values_list("public_id", flat=True)


def remove_blocked_and_suspended(game: Game) -> bool:
    """In a locked game, remove suspended players and one of each blocked pair. Say if any went."""
    if game.status != Status.WAITING:
        return False
    people = game.people
    for player in barred_among(people):
        remove_closed_account(game, player.pk)
        if game.finished:
            return True
    for blocker, blocked in ((each.blocker_id, each.blocked_id) for each in blocks_among(people)):
        if not game.finished and {blocker, blocked} <= game.people:
            # The blocker goes, which looks like any other leaving. A creator keeps an open game.
            keeps_game = blocker == game.creator_id and not _cannot_start_without(game, blocked)
            remove_and_tell(game, blocked if keeps_game else blocker)
    return game.finished or game.people != people


def remove_closed_account(game: Game, player_id: int) -> None:
    """Like `remove_player` for a suspended or deleted player, who did not choose to leave."""
    if _cannot_start_without(game, player_id):
        _call_off(game, Cancellation.UNAVAILABLE)
    else:
        remove_player(game, player_id)


def remove_busy(game: Game, player_ids: set[int]) -> None:
    """Take players who have begun another fast game out of a locked one, and save it."""
    # The creator goes first, so that the game's end names them.
    for player_id in sorted(player_ids, key=lambda pk: pk != game.creator_id):
        seats = game.seats_held_by(player_id)
        if _cannot_start_without(game, player_id):
            _call_off(game, Cancellation.BUSY, by=seats[0].number)
            break
        free_seats(game, seats)
    progress.save(game)


def remove_and_tell(game: Game, player_id: int) -> None:
    """Like `remove_player` for someone who did not ask to leave."""
    remove_player(game, player_id)
    if not game.finished:
        signals.seat_lost.send(Game, game=game, player=Player.objects.get(pk=player_id))


def remove_player(game: Game, player_id: int) -> None:
    """Free a player's seats in a locked game, or cancel it if it cannot start without them."""
    seats = game.seats_held_by(player_id)
    if _cannot_start_without(game, player_id):
        why = Cancellation.WITHDRAWN if player_id == game.creator_id else Cancellation.DECLINED
        _call_off(game, why, by=seats[0].number)
    else:
        free_seats(game, seats)


def free_seats(game: Game, seats: list[Seat]) -> None:
    """Later seats move up, so that the numbers have no gap. The secret stays as committed."""
    for seat in seats:
        set_nonce_aside(game, seat.nonce)
        game.seats.remove(seat)
        seat.delete()
    for number, seat in enumerate(game.seats, 1):
        if seat.number != number:
            seat.number = number
            seat.save(update_fields=["number"])


def _cannot_start_without(game: Game, player_id: int) -> bool:
    # A game that waits although it has no free seat is a challenge or a rematch, or is fast.
    by_invitation = len(game.seats) == game.players
    reserved = any(not seat.taken for seat in game.seats_held_by(player_id))
    return player_id == game.creator_id or by_invitation or reserved


def _call_off(game: Game, why: Cancellation, by: int | None = None) -> None:
    game.cancellation, game.cancelled_by = why, by
    progress.finish(game, ended=Ended.CANCELLED)


def _check_not_begun(game: Game) -> None:
    if game.finished:
        raise NotInPlay
    if game.status == Status.PLAYING:
        raise Conflict(_("This game has already begun. You can resign instead."))
