from django.db import models


class Heartbeat(models.Model):
    """A single row, with the last time at which a worker was running."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Instance(models.Model):
    """How far one running `treehouse` has got with its queue of moves, for the others to read."""

    name = models.CharField(max_length=16, primary_key=True)
    caught_up_to = models.DateTimeField()
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
