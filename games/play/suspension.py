"""Suspending a guest or an account, and lifting the suspension."""

from datetime import timedelta
from functools import partial

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from games import signals
from games.models import Player, banned_names
from games.models.transactions import writing
from games.play import turns, unseating
from games.play.locks import lock_players
from games.registry.jobs import for_each

# Guests share names, so one of them must not use a name up for ever.
GUEST_NAME_BANNED_FOR = timedelta(days=30)


def impose(player: Player, reason: str = "") -> None:
    with writing():
        for current in lock_players([player.pk]):
            player.bar_reason = reason
            if current.is_guest:
                player.barred_at = timezone.now()
                ban_name(player, current.name)
            else:
                User.objects.filter(player=player).update(is_active=False)
            player.save(update_fields=["bar_reason", "barred_at"])
            signals.player_barred.send(Player, player=player)
            # After the commit, because games must be locked before any other row.
            transaction.on_commit(partial(enforce, player))


def ban_name(player: Player, name: str) -> None:
    """For a suspended player with no account to hold the name: a guest, or one who deleted it."""
    banned_names.ban(player.pk, [name], until=timezone.now() + GUEST_NAME_BANNED_FOR)


def lift(player: Player) -> list[str]:
    """Return what the features say that they cannot bring back."""
    with writing():
        player.barred_at, player.bar_reason = None, ""
        Player.objects.filter(pk=player.pk).update(barred_at=None, bar_reason="")
        User.objects.filter(player=player).update(is_active=True)
        player.banned_names.exclude(until=None).delete()
        answers = signals.player_unbarred.send(Player, player=player)
    return [sentence for _receiver, sentences in answers for sentence in sentences or ()]


def enforce(player: Player) -> None:
    """Leave nobody waiting for a suspended player. Games with a clock end by themselves."""
    for_each(unseating.enforce_blocks_and_suspensions, unseating.with_blocked_or_suspended(player))
    for_each(turns.resign_suspended, turns.held_up_by_suspended(player))
