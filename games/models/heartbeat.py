from django.db import models


class Heartbeat(models.Model):
    """A single row, with the last time at which a worker was running."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
