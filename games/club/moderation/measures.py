"""Warning, muting and suspending a player, and taking each back.

Whatever undoes an act of staff returns sentences: what is back, and what cannot come back.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db.models import Exists, Max, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from games.club.moderation import acts
from games.club.moderation.acts import Decision
from games.club.moderation.models import Measure
from games.drawing import words
from games.models import Player
from games.models.player import barred_among
from games.models.transactions import writing
from games.play import suspension
from games.play.locks import lock_players
from games.refusals import Conflict

MUTE_HOURS = (1, 24, 7 * 24, 30 * 24)


def warn(player: Player, decision: Decision) -> None:
    with _changing(player, decision):
        record(player, Measure.Kind.WARNING, decision)
        decision.log(acts.WARNED, player)


def mute(player: Player, hours: int, decision: Decision) -> None:
    with _changing(player, decision):
        if player.is_muted:
            raise Conflict(_("They are muted already. To change the time, undo that first."))
        record(player, Measure.Kind.MUTE, decision, until=timezone.now() + timedelta(hours=hours))
        decision.log(acts.MUTED, player, subject=words.duration(hours * 3600))


def take_back(measure: Measure, decision: Decision) -> list[str]:
    """A warning or a mute."""
    player, is_mute = measure.player, measure.kind == Measure.Kind.MUTE
    with _changing(player, decision):
        forget(measure)
        decision.log(acts.UNMUTED if is_mute else acts.WARNING_UNDONE, player)
        player.refresh_from_db()
    if is_mute:
        return [_("Another mute still holds.") if player.is_muted else _("They can chat again.")]
    read = [_("They had already read it.")] if measure.is_read else []
    return [_("The warning is taken back."), *read]


def suspend(player: Player, decision: Decision) -> None:
    with _changing(player, decision):
        if barred_among([player.pk]):
            raise Conflict(_("They are suspended already."))
        suspension.impose(player, decision.why)
        decision.log(acts.SUSPENDED, player)


def lift_suspension(player: Player, decision: Decision) -> list[str]:
    with _changing(player, decision):
        if not barred_among([player.pk]):
            raise already_undone()
        lost = suspension.lift(player)
        decision.log(acts.SUSPENSION_LIFTED, player)
    back = _("They can play again. Games and invitations that the suspension ended stay ended.")
    return [back, *lost]


def record(player: Player, kind: Measure.Kind, decision: Decision, **fields: Any) -> None:
    """Call it with the player locked, like `forget` and `update_player`."""
    player.measures.create(kind=kind, reason=decision.why, **fields)
    update_player(player)


def forget(measure: Measure) -> None:
    """The log still has it."""
    if not Measure.objects.filter(pk=measure.pk).delete()[0]:
        raise already_undone()
    update_player(measure.player)


def mark_read(player: Player, up_to: int) -> None:
    with writing():
        lock_players([player.pk])
        player.measures.filter(pk__lte=up_to).update(is_read=True)
        update_player(player)


def update_player(player: Player) -> None:
    """Copy what follows from their measures into the player's row, where pages read it."""
    unread = Measure.objects.filter(player=OuterRef("pk"), is_read=False)
    muted_until = player.measures.aggregate(latest=Max("until"))["latest"]
    Player.objects.filter(pk=player.pk).update(
        muted_until=muted_until, has_unread_note=Exists(unread)
    )


def already_undone() -> Conflict:
    return Conflict(_("That has been undone already."))


@contextmanager
def _changing(player: Player, decision: Decision) -> Iterator[None]:
    with writing():
        if not lock_players([player.pk]):
            raise Conflict
        player.refresh_from_db()
        acts.check_may_act_on(decision.by, player)
        yield
