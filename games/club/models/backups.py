from django.db import models
from django.utils import timezone


class Backup(models.Model):
    """A sound backup that this site made. It is noted afterwards, so it never lists itself.

    A database that lists a backup is therefore later than it, which `games.club.rewinding` needs.
    """

    digest = models.CharField(max_length=64, primary_key=True, help_text="The file's SHA-256.")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.made_at)
