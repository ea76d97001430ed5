"""Ignoring another player's chat, and blocking them.

Pages, routes and the stored `Mute` rows call the first "mute". Elsewhere in the code a mute is
the staff's measure, which stops a player from writing at all.
"""

from django.db.models import Max
from django.utils.translation import gettext as _

from games.models import Player, Seat
from games.models.blocks import Block
from games.models.player import unless_merged
from games.models.transactions import writing
from games.play import unseating
from games.refusals import BadField
from games.registry.jobs import for_each
from games.social.models.mutes import Mute


def ignore(player: Player, other: Player) -> None:
    _check_is_another(player, other)
    with unless_merged(player, other), writing():
        Mute.objects.get_or_create(muter=player, muted=other)


def unignore(player: Player, other: Player) -> None:
    with writing():
        player.mutes.filter(muted=other).delete()


def block(player: Player, other: Player) -> bool:
    """Keep the two apart, except in games in play. Return whether a waiting game had to change."""
    _check_is_another(player, other)
    with unless_merged(player, other), writing():
        Block.objects.get_or_create(blocker=player, blocked=other)
    return enforce_in_waiting_games(player)


def unblock(player: Player, other: Player) -> None:
    with writing():
        player.blocks.filter(blocked=other).delete()


def enforce_in_waiting_games(player: Player) -> bool:
    """Apply blocks and suspensions to the player's waiting games. Hold no lock meanwhile."""
    affected = list(unseating.with_blocked_or_suspended(player))
    for_each(unseating.enforce_blocks_and_suspensions, affected)
    return bool(affected)


def last_met(player: Player, guests: list[int]) -> dict[int, Seat]:
    """Each guest's latest seat at a table with the player. Their present name could be anything."""
    shared = Seat.objects.filter(player__in=guests, game__in=player.seats.values("game"))
    latest = shared.order_by().values("player").annotate(last=Max("pk")).values("last")
    seats = Seat.objects.filter(pk__in=latest).select_related("game")
    return {seat.player_id or 0: seat for seat in seats}


def _check_is_another(player: Player, other: Player) -> None:
    if player == other:
        raise BadField(_("You cannot mute or block yourself."))
