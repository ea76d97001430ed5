from django.db import models

from games.models.seat import Seat


class Presence(models.Model):
    """When a seat's player was last seen waiting for a fast lobby game to begin."""

    # No constraint, so that it can be written without the game's lock. A tidier deletes old rows.
    seat = models.OneToOneField(
        Seat, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+"
    )
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Seat {self.seat_id} at {self.seen_at}"
