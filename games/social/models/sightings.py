from django.db import models


class Sighting(models.Model):
    """When someone last had the lobby open, or was in the queue. They need not be a player yet."""

    # See `games.social.visitors`. A tidier deletes old rows.
    visitor = models.CharField(max_length=32, primary_key=True)
    seen_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "games_sighting"

    def __str__(self) -> str:
        return f"{self.visitor} at {self.seen_at}"
