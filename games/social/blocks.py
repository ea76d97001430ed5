"""Muting and blocking."""

from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext as _

from games import play
from games.models import Game, Player, Seat, Status
from games.models.blocks import Block
from games.models.player import unless_merged
from games.models.transactions import writing
from games.refusals import BadField, Conflict
from games.social.models.mutes import Mute


def mute(player: Player, other: Player) -> None:
    _check_is_another(player, other)
    with unless_merged(player, other), writing():
        Mute.objects.get_or_create(muter=player, muted=other)


def unmute(player: Player, other: Player) -> None:
    with writing():
        player.mutes.filter(muted=other).delete()


def block(player: Player, other: Player) -> None:
    """Keep the two apart from now on. Invitations between them end; games in play go on."""
    _check_is_another(player, other)
    with unless_merged(player, other), writing():
        Block.objects.get_or_create(blocker=player, blocked=other)
    between = Q(player=player, game__creator=other) | Q(player=other, game__creator=player)
    reserved = Seat.objects.filter(between, taken=False, finished_at=None)
    for game in Game.objects.filter(pk__in=reserved.values("game"), status=Status.WAITING):
        with suppress(Conflict):  # It has just begun, or been called off.
            play.cancel(game.public_id, game.creator)


def unblock(player: Player, other: Player) -> None:
    with writing():
        player.blocks.filter(blocked=other).delete()


def _check_is_another(player: Player, other: Player) -> None:
    if player == other:
        raise BadField(_("You cannot mute or block yourself."))
