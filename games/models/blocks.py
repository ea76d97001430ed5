from collections.abc import Collection

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.player import Player


class BlockQuerySet(models.QuerySet["Block"]):
    def among(self, players: Collection[int]) -> "BlockQuerySet":
        """Blocks between any two of these player ids."""
        return self.filter(blocker__in=players, blocked__in=players)

    def kept_from(self, player: Player) -> set[int]:
        """The ids of all whom the player has blocked, or is blocked by."""
        pairs = self.filter(Q(blocker=player) | Q(blocked=player)).values_list("blocker", "blocked")
        return {each for pair in pairs for each in pair} - {player.pk}


class Block(models.Model):
    """Keeps two players out of each other's new games, and hides the blocked one's chat."""

    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


def blocks_among(players: Collection[int]) -> list[Block]:
    return list(Block.objects.among(players)) if len(players) > 1 else []
