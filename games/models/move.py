from typing import Any

from django.db import models
from django.utils import timezone

from games import rules
from games.models.game import Game
from games.models.table_state import TableState


class Leaving(models.TextChoices):
    RESIGN = "RESIGN"
    TIMEOUT = "TIMEOUT"


class Move(TableState):
    """One entry in a game's history, with the table as it stood just before it.

    So `turn` counts from 0, and the table after N entries is the move with `turn=N`.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    seat = models.PositiveSmallIntegerField()
    notation = models.CharField(max_length=20, help_text="A move, RESIGN or TIMEOUT.")
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["turn"]
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_move_a_turn")]

    def __str__(self) -> str:
        return f"{self.turn + 1}. P{self.seat}: {self.notation}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A stored move is never changed.")
        super().save(*args, **kwargs)

    @property
    def move(self) -> rules.Move | None:
        """What was played, or None if the player left."""
        leaving = self.notation in (Leaving.RESIGN, Leaving.TIMEOUT)
        return None if leaving else rules.Move.parse(self.notation)

    @property
    def own_faces(self) -> tuple[rules.Face, ...]:
        """The rolls that this entry used up. Leaving out of turn uses none."""
        return self.faces if self.seat == self.to_move else ()
