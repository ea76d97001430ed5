from django.db import models


class RateWindow(models.Model):
    """How often one client has done one thing lately."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "games_ratewindow"

    def __str__(self) -> str:
        return self.key
