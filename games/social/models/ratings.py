from django.db import models

from games.models.player import Player
from games.models.seat import Seat

START_MU, START_SIGMA = 1500.0, 150.0
# With fewer games or different opponents than this, a rating is shown as provisional.
SETTLED_GAMES, SETTLED_OPPONENTS = 10, 3
SETTLED = models.Q(games__gte=SETTLED_GAMES, opponents_needed=0)
PROVISIONAL = ~SETTLED


class Rating(models.Model):
    """An account's estimated strength (`mu`) and the estimate's uncertainty (`sigma`)."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField(default=START_MU)
    sigma = models.FloatField(default=START_SIGMA)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    opponents_needed = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="Further different accounts to meet before it settles."
    )

    class Meta:
        db_table = "games_rating"
        indexes = [
            models.Index(fields=["-mu", "player"], name="rating_settled", condition=SETTLED),
            models.Index(
                fields=["-mu", "player"], name="rating_provisional", condition=PROVISIONAL
            ),
        ]

    def __str__(self) -> str:
        return str(self.points)

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_GAMES or self.opponents_needed > 0


class RatingChange(models.Model):
    """What one game did to one player's points. There can be only one for a seat."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    before = models.IntegerField()
    after = models.IntegerField()
    short_win = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="Which recent short win over this opponent it was, or 0."
    )

    class Meta:
        db_table = "games_ratingchange"

    def __str__(self) -> str:
        return f"{self.after - self.before:+}".replace("-", "−")
