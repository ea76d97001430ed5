from django.db import models


class Heartbeat(models.Model):
    """The one row says when a worker last saw the site up."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
