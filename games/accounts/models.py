from django.conf import settings
from django.db import models


class FoldedUsername(models.Model):
    """An account's name without its letter case. SQLite can ignore case in ASCII alone."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="folded_username"
    )
    text = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.text
