from django.db import models


class RollTotals(models.Model):
    """The one row that counts the rolls of all finished games, so that no page has to."""

    by_face = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "roll totals"

    def __str__(self) -> str:
        return str(self.by_face)
