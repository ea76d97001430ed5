from django.db import models
from django.db.models import Q

from games.fairplay.choices import LATEST_CHOICES, is_beyond_belief
from games.models import Game, Player


class PendingGame(models.Model):
    """A finished game whose choices the worker has yet to count."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.game)


class BestMoveRate(models.Model):
    """How an account did on its latest choices that mattered."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    outcomes = models.CharField(
        max_length=LATEST_CHOICES, help_text="Oldest first: 1 for a best move, 0 for another."
    )
    beyond_belief = models.BooleanField(default=False)
    seen_by_staff = models.BooleanField(default=False)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["seen_by_staff"], name="rate_beyond_belief", condition=Q(beyond_belief=True)
            )
        ]

    def __str__(self) -> str:
        return f"{self.best} of {self.choices}"

    @property
    def choices(self) -> int:
        return len(self.outcomes)

    @property
    def best(self) -> int:
        return self.outcomes.count("1")

    def add(self, found_best: list[bool]) -> None:
        added = "".join(str(int(each)) for each in found_best)
        self.outcomes = (self.outcomes + added)[-LATEST_CHOICES:]
        self.beyond_belief = is_beyond_belief(self.best, self.choices)
        # An account that drops off the list is news again if it comes back.
        self.seen_by_staff &= self.beyond_belief
