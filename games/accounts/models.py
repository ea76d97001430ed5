from django.conf import settings
from django.db import models
from django.utils import timezone


class FoldedUsername(models.Model):
    """An account's name without its letter case. SQLite can ignore case in ASCII alone."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="folded_username"
    )
    text = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.text


class UsernameSkeleton(models.Model):
    """How an account's name is drawn: see `games.models.lookalikes`."""

    username = models.ForeignKey(FoldedUsername, models.CASCADE, related_name="skeletons")
    text = models.TextField(db_index=True)
    # Set at sign-up, so that two look-alikes cannot both win a race. Older accounts may be alike.
    exclusive = models.BooleanField(default=False)
    held_until = models.DateTimeField(null=True, blank=True, help_text="Set for a former name.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["text"], condition=models.Q(exclusive=True), name="one_new_name_a_skeleton"
            )
        ]

    def __str__(self) -> str:
        return self.text


class FormerUsername(models.Model):
    """A name that an account has had, folded. It is forgotten when another account takes it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_usernames"
    )
    text = models.TextField(db_index=True)
    changed_at = models.DateTimeField(default=timezone.now)
    # Such a name leads to no profile. It still logs in, as its owner may not know the new one.
    removed_by_staff = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text
