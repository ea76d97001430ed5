from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player
from games.models.player import MAX_REASON_LENGTH


class Measure(models.Model):
    """Something that staff have done to a player, who is shown it. A suspension is in Player."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        MUTE = "mute", _("Muted by staff")
        NAME = "name", _("Name changed by staff")
        VOID = "void", _("Rated result voided")

    player = models.ForeignKey(Player, models.CASCADE, related_name="measures")
    kind = models.CharField(max_length=8, choices=Kind)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    taken_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True, blank=True, help_text="The end of a mute.")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    to_undo = models.JSONField(default=dict, help_text="What undoing it must put back.")
    is_read = models.BooleanField(default=False)

    class Meta:
        db_table = "club_measure"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def has_run_out(self) -> bool:
        return bool(self.until and self.until <= timezone.now())
