"""Reminding the player whom a game waits for, by mail or push, at most once a day."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game, Player, Seat, Status
from games.models.blocks import Block
from games.models.player import barred
from games.notify import due
from games.notify.notices import Reminder
from games.play import progress
from games.play.locks import lock_players
from games.refusals import Conflict, NoSeat, RateLimited

ONCE_IN = timedelta(days=1)


class Unreachable(Conflict):
    code = "unreachable"
    message = gettext_lazy("We cannot send this player a reminder. Tell them yourself.")


def remind(public_id: str, sender: Player | None) -> Seat:
    """Return the seat that was reminded."""
    with progress.changing(public_id) as game:
        if sender is None or not game.seats_of(sender):
            raise NoSeat
        seat = _awaited_seat(game, sender)
        if seat is None:
            raise Conflict(_("This game is not waiting for anyone who can be reminded."))
        if wait := _time_until_next(seat, game.changed_at):
            text = _("%(name)s has already had a reminder today.") % {"name": seat}
            raise RateLimited(math.ceil(wait.total_seconds()), text)
        if seat.player_id not in Reminders(sender).reachable:
            raise Unreachable
        [player] = lock_players([seat.player_id])
        due.post(Reminder(game, player))
        seat.reminded_at = game.changed_at
        seat.save(update_fields=["reminded_at"])
    return seat


@dataclass
class Reminders:
    """Which of one player's games offer "Remind". Any number of games cost at most one query."""

    sender: Player

    def offered(self, game: Game) -> bool:
        """Not while the turn's own notice has yet to go."""
        seat, now = _awaited_seat(game, self.sender), timezone.now()
        if seat is None or _time_until_next(seat, now):
            return False
        is_fresh = game.notice_due_at is not None and game.notice_due_at > now
        return not is_fresh and seat.player_id in self.reachable

    @cached_property
    def reachable(self) -> set[int]:
        """The ids of those whom the sender's games wait for, and to whom a reminder would go."""
        awaited = self.sender.seats.filter(finished_at=None).values("game__waiting_for")
        blocked = Block.objects.filter(blocker=OuterRef("pk"), blocked=self.sender)
        players = due.with_notices_on().filter(~Exists(blocked), pk__in=awaited).exclude(barred())
        return set(players.values_list("pk", flat=True))


def _awaited_seat(game: Game, sender: Player) -> Seat | None:
    """The seat of the other person who is to move or to accept, unless they are on vacation."""
    takes_part = game.seats_of if game.status == Status.WAITING else game.seats_in_play
    is_paused = game.paused_until is not None and game.paused_until > timezone.now()
    if game.is_fast or is_paused or game.waiting_for_id == sender.pk or not takes_part(sender):
        return None
    return next(iter(game.seats_held_by(game.waiting_for_id)), None)


def _time_until_next(seat: Seat, now: datetime) -> timedelta:
    return max(seat.reminded_at + ONCE_IN - now, timedelta()) if seat.reminded_at else timedelta()
