from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A POST that has been taken, and its answer, so that a repeat of it does nothing."""

    digest = models.CharField(max_length=64, primary_key=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.BinaryField(null=True, help_text="Encrypted. Empty while the request runs.")

    class Meta:
        db_table = "games_receipt"

    def __str__(self) -> str:
        return self.digest
