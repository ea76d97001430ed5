"""When the worker next has something to do about a game. docs/play.md gives the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import (
    BigIntegerField,
    DateTimeField,
    DurationField,
    ExpressionWrapper,
    F,
    IntegerField,
    Value,
)
from django.db.models.functions import Cast, Coalesce, Greatest
from django.utils import timezone

from games.changes import announce
from games.models import Game, Move, Status
from games.models.transactions import writing

# In a match, no clock runs for this long after a game's end, while the players read its result.
READING_TIME = timedelta(seconds=15)
EARLIEST_WARNING = timedelta(days=1)
# With less time left than this, the table's clock shows seconds, and so needs a refresh.
SHOWS_SECONDS = timedelta(hours=1)
# When the site is slow to push a turn to its player, the clock gets this much of the delay back.
LEAST_DELAY_GIVEN_BACK, MOST_DELAY_GIVEN_BACK = timedelta(seconds=0.25), timedelta(seconds=10)


def wait_for(game: Game, player_id: int | None) -> None:
    """Set who must move or answer next (None for nobody), with the deadline and notice times."""
    now, has_opponent = game.changed_at, len(game.people) > 1
    same_invitation = game.status == Status.WAITING and game.waiting_for_id == player_id
    if not same_invitation:
        game.waiting_since = now
    game.waiting_for_id = player_id
    game.deadline = game.paused_until = game.warning_due_at = game.notice_due_at = None
    if has_opponent and (player_id or game.finished):
        game.notice_due_at = now + timedelta(seconds=settings.NOTIFY_DELAY)
    if player_id and game.clock and game.to_move:
        clock = timedelta(seconds=game.clock)
        game.deadline = max(now, _clocks_start_at(game)) + clock
        if has_opponent:
            game.warning_due_at = game.deadline - min(clock / 4, EARLIEST_WARNING)


def _clocks_start_at(game: Game) -> datetime:
    return game.created_at + READING_TIME if game.number > 1 else game.changed_at


@contextmanager
def taking_due_notices(public_id: str) -> Iterator[tuple[Game, bool, bool]]:
    """Lock a game, say whether its notice and its warning are due, and then clear those that were.

    The caller puts them in the outbox within the same transaction, so each is posted once.
    """
    with writing():
        game, now = Game.objects.find(public_id, lock=True), timezone.now()
        notice = bool(game.notice_due_at and game.notice_due_at <= now)
        warning = bool(game.warning_due_at and game.warning_due_at <= now)
        yield game, notice, warning
        if notice:
            game.notice_due_at = None
        if warning:
            game.warning_due_at = None
        game.save_changes()


def give_back(since: datetime, until: datetime) -> int:
    """Extend each deadline by the time that its clock ran in this period. Return how many."""
    seconds = Cast("clock", IntegerField())  # Django's SQLite backend multiplies no other kind.
    clock = ExpressionWrapper(seconds * timedelta(seconds=1), DurationField())
    turn_began = ExpressionWrapper(F("deadline") - clock, DateTimeField())
    ran_from = Greatest(Value(since), Coalesce("paused_until", turn_began))
    owed = ExpressionWrapper(Value(until) - ran_from, DurationField())
    running = Game.objects.filter(deadline__isnull=False).alias(ran_from=ran_from)
    with writing():
        count = running.filter(ran_from__lt=until).update(
            deadline=F("deadline") + owed, warning_due_at=F("warning_due_at") + owed
        )
        showing_seconds = Game.objects.filter(deadline__lt=until + SHOWS_SECONDS)
        showing_seconds.update(version=F("version") + 1, changed_at=timezone.now())
        for game in showing_seconds.only("public_id", "version"):
            announce(game)
    return count


def give_back_delay(public_id: str, turn: int, delay: timedelta) -> None:
    """Let a turn's clock start when the site pushed it. Of several delays, the longest counts."""
    with writing():
        game = Game.objects.find(public_id, lock=True)
        if not (game.turn == turn and game.clock and game.deadline):
            return
        pushed_at = game.waiting_since + min(delay, MOST_DELAY_GIVEN_BACK)
        deadline = pushed_at + timedelta(seconds=game.clock)
        if deadline - game.deadline >= LEAST_DELAY_GIVEN_BACK:
            game.deadline, game.changed_at = deadline, timezone.now()
            game.version += 1
            game.save_changes()
            announce(game, patch=f"deadline={deadline.timestamp():.3f}")


def check_moves_can_be_stored() -> None:
    """Store a move for no game and roll it back. It raises whatever a real move would.

    On a full disk PostgreSQL can still update a small row in place, such as the heartbeat's.
    """
    with writing():
        # The foreign key is not checked before the commit.
        Move.objects.create(game_id=BigIntegerField.MAX_BIGINT, seat=1, notation="PASS")
        transaction.set_rollback(True)
