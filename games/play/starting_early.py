"""Starting a game that still waits: with those who have come, or with bots in the other seats."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from games import signals
from games.drawing import words
from games.models import Game, Player, Seat, Status
from games.models.seat import Bot
from games.play import fast, matches, progress, redrawing, seating, unseating
from games.refusals import BadField, Conflict, Forbidden, NotInPlay, PlayerAway
from games.rules import MIN_PLAYERS, Position

# The server has seen every other nonce by now. If it could choose one more, it could pick the dice.
LATE_BOT_NONCE = "bot"


def start_early(
    public_id: str, player: Player | None, bot: str = "", seated: int | None = None
) -> Game:
    """The creator stops waiting. The seats that are not taken go to `bot`, or else are removed.

    `seated` is how many were taken on the page that asked. It is refused if that has changed.
    """
    with progress.changing(public_id) as game:
        if player is None or player.pk != game.creator_id or game.in_tournament:
            raise Forbidden(_("Only the player who made this game can start it early."))
        if game.started_at:
            return game
        unseating.remove_blocked_and_suspended(game)
        if game.finished:
            raise NotInPlay(game.ending_text)
        _check(game, bot, seated)
        _withdraw_invitations(game)
        _check_all_are_ready(game)
        if bot:
            _seat_bots(game, bot)
        else:
            _remove_free_seats(game)
        seating.start_or_wait(game, asking=[player.pk])
    return game


def taken_seats(game: Game) -> int:
    return sum(seat.taken for seat in game.seats)


def may_start_early(game: Game, player: Player | None) -> bool:
    """An offer that nobody has accepted is withdrawn instead."""
    is_theirs = player is not None and player.pk == game.creator_id and not game.in_tournament
    if not is_theirs or game.status != Status.WAITING or game.is_full:
        return False
    others = [seat for seat in game.seats[1:] if not seat.bot]
    return not others or any(seat.taken for seat in others)


def _check(game: Game, bot: str, seated: int | None) -> None:
    if bot and bot not in Bot.values:
        raise BadField(_("A computer player must be “easy”, “medium” or “perfect”."))
    if seated not in (None, taken_seats(game)):
        raise Conflict(_("Someone has just joined or left. Check who is here, and try again."))
    if bot and game.rated:
        raise Conflict(_("A game with the computer, or on one device, cannot be rated."))
    is_alone = not bot and taken_seats(game) < MIN_PLAYERS
    if is_alone or not (game.is_full or may_start_early(game, game.creator)):
        raise Conflict(_("Nobody else has joined yet."))


def _withdraw_invitations(game: Game) -> None:
    reserved = [seat for seat in game.seats if not seat.taken]
    unseating.free_seats(game, reserved)
    for seat in reserved:
        signals.seat_lost.send(Game, game=game, player=seat.player)
    if reserved and game.rematch_of:
        # With other people it is no rematch, and the last game's table must stop offering it.
        # That is redrawn after the commit, as a rematch locks the two games in the opposite order.
        transaction.on_commit(partial(redrawing.redraw, game.rematch_of.public_id))
        game.rematch_of = None


def _check_all_are_ready(game: Game) -> None:
    not_ready = fast.not_ready(game, asking=[game.creator_id])
    if away := [seat for seat in game.seats if seat.player_id in not_ready]:
        text = _("The clock is fast, so everyone must be here. Not here just now: %(names)s.")
        raise PlayerAway(text % {"names": words.listed(away)})


def _seat_bots(game: Game, bot: str) -> None:
    for number in range(len(game.seats) + 1, game.players + 1):
        seat = Seat.objects.create(game=game, number=number, bot=bot, nonce=LATE_BOT_NONCE)
        game.seats.append(seat)


def _remove_free_seats(game: Game) -> None:
    game.players = len(game.seats)
    game.stand_at(Position.opening(game.rules, game.players, first=0))
    if game.match:
        matches.reduce_to(game.match, game.players)
