"""What players have answered. The puzzles themselves are not stored: an id spells one out."""

from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Player, Seat


class Attempt(models.Model):
    """A player's first try at a puzzle. The latest rated one holds their puzzle rating."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.CharField(max_length=8)
    moves = models.CharField(max_length=100, blank=True, help_text="Empty for giving up.")
    solved = models.BooleanField()
    answered_at = models.DateTimeField(default=timezone.now)

    # A daily puzzle is not rated, and leaves these empty.
    number = models.PositiveIntegerField(null=True, help_text="Counts the player's rated tries.")
    puzzle_rating = models.IntegerField(null=True)
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_first_try")]
        indexes = [
            models.Index(
                fields=["player", "-number"],
                name="latest_rated_try",
                condition=Q(number__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.puzzle}"

    @property
    def rating_change(self) -> int:
        return (self.rating_after or 0) - (self.rating_before or 0)


class DailyResult(models.Model):
    """How far a player has got with one day's puzzle."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()
    tries = models.JSONField(default=list, help_text="The moves of each, as one text.")
    solved = models.BooleanField(default=False)
    on_time = models.BooleanField(default=False, help_text="Solved on its day: part of a streak.")
    finished_at = models.DateTimeField(null=True, help_text="When it was solved or given away.")
    utc_offset = models.SmallIntegerField(null=True, help_text="Of the player's clock, in minutes.")
    # Only on a result that is on time, so that a page need not read the earlier ones.
    streak = models.PositiveIntegerField(
        db_default=0, default=0, help_text="The days in a row, up to this one."
    )
    longest_streak = models.PositiveIntegerField(
        db_default=0, default=0, help_text="The longest up to this day."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_result_a_day")]
        indexes = [
            models.Index(
                fields=["player", "-day"], name="latest_on_time", condition=Q(on_time=True)
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.day}"


class Repetition(models.Model):
    """When a mistake from a player's own game comes back."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.CharField(max_length=8)
    game_id = models.CharField(max_length=32, help_text="The public id of the game.")
    turn = models.PositiveIntegerField(help_text="Counts from 1, as in the record.")
    right_in_a_row = models.PositiveSmallIntegerField(default=0)
    answered_at = models.DateTimeField(null=True, help_text="Empty until it has been retried.")
    due_at = models.DateTimeField(null=True, help_text="Empty once it has been learnt.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_repetition")]
        indexes = [models.Index(fields=["player", "-due_at"], name="repetitions_due")]

    def __str__(self) -> str:
        return f"{self.player}: {self.puzzle}"

    @property
    def last_met_at(self) -> datetime:
        """When it was last retried or, before any retry, when its game ended."""
        moment = self.answered_at or self.due_at
        assert moment
        return moment


class UnreadSeat(models.Model):
    """A seat in a finished game whose mistakes the worker has yet to store as `Repetition`s."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.seat)
