"""A player's puzzles: in their data, at sign-up and at deletion."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.db.models import Q

from games.models import Player
from games.puzzles import daily, rating
from games.puzzles.models import Attempt, DailyResult, Repetition, UnreadSeat
from games.registry import personal_data, player_rows
from games.registry.personal_data import SEAT_COLUMNS
from games.registry.player_rows import Rows, Tidying

NEVER = datetime.max.replace(tzinfo=UTC)

personal_data.register(
    "puzzles",
    Attempt,
    "player",
    "puzzle moves solved answered_at number puzzle_rating rating_before rating_after",
)
personal_data.register(
    "daily_puzzles",
    DailyResult,
    "player",
    "day tries solved on_time finished_at utc_offset streak longest_streak",
)
personal_data.register(
    "mistakes_retried",
    Repetition,
    "player",
    "puzzle game=game_id turn right_in_a_row answered_at due_at",
    only=lambda: Q(answered_at__isnull=False),
)
personal_data.register(
    "mistakes_waiting",
    Repetition,
    "player",
    "puzzle game=game_id turn due_at",
    only=lambda: Q(answered_at=None),
)
personal_data.register("not_yet_in_mistakes", UnreadSeat, "seat__player", SEAT_COLUMNS)


def merge(guests: Rows, account: Player, key: str, rank: Callable[[Any], Any]) -> bool:
    """Give the guest's rows to the account, and say whether there were any.

    Where both have a row with the same `key`, the one with the lower `rank` is kept.
    """
    manager = guests.model._default_manager
    moving = {getattr(row, key): row for row in guests.all}
    for own in manager.filter(player=account, **{f"{key}__in": guests.all.values(key)}):
        if rank(moving[getattr(own, key)]) < rank(own):
            own.delete()
    guests.delete()
    for row in moving.values():
        row.pk, row.player = None, account
    # Copied, not updated: the account may be answering the same puzzle at this moment.
    manager.bulk_create(moving.values(), ignore_conflicts=True)
    return bool(moving)


def merge_attempts(attempts: Rows, account: Player) -> None:
    if merge(attempts, account, "puzzle", lambda attempt: attempt.answered_at):
        rating.recompute(account)


def merge_days(results: Rows, account: Player) -> None:
    """Logging in never shortens a streak."""
    if merge(
        results, account, "day", lambda r: (not r.on_time, not r.solved, r.finished_at or NEVER)
    ):
        daily.recount_streaks(account)


def merge_repetitions(repetitions: Rows, account: Player) -> None:
    merge(repetitions, account, "puzzle", lambda latest: NEVER - latest.last_met_at)


for model, sign_up in [
    (Attempt, merge_attempts),
    (DailyResult, merge_days),
    (Repetition, merge_repetitions),
]:
    player_rows.register(
        model, "player", sign_up=sign_up, deletion=Rows.delete, tidying=Tidying.KEEPS_GUEST
    )
player_rows.register(
    UnreadSeat,
    "player",
    sign_up=Rows.move_to,
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
