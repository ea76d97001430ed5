from django.db import models

from games import names


class Identity(models.Model):
    """The one row holds what the owner has made of the site. An empty field means the default."""

    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    welcome = models.TextField(blank=True)
    contact = models.EmailField(blank=True)
    language = models.CharField(max_length=8, blank=True)
    privacy_note = models.TextField(blank=True)
    logo = models.CharField(max_length=16, blank=True, help_text="A digest of its pictures.")
    members_only = models.BooleanField(default=False, db_default=False)
    chat_off = models.BooleanField(default=False, db_default=False)
    sealed_mail_server = models.TextField(blank=True, default="", db_default="")
    # For the owner's checklist.
    access_chosen = models.BooleanField(default=False, db_default=False)
    checklist_hidden = models.BooleanField(default=False, db_default=False)
    backup_downloaded_at = models.DateTimeField(null=True, blank=True)
    restored_at = models.DateTimeField(null=True, blank=True, help_text="Not set by --moving.")
    # Goes up at each change of the texts, so that a stale form cannot undo another owner's work.
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class LogoPicture(models.Model):
    """The logo at one size. It is in the database so that backups and other machines have it."""

    variant = models.CharField(max_length=16, primary_key=True)
    digest = models.CharField(max_length=16)
    png = models.BinaryField()

    def __str__(self) -> str:
        return self.variant
