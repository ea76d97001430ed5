"""What the log calls each act of moderation, and who may act on whom."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import names
from games.models import Player
from games.models.player import MAX_REASON_LENGTH
from games.refusals import BadField, Forbidden
from games.registry.desk import Act

WARNED = Act("warned", _("Warning"))
WARNING_UNDONE = Act("warning-undone", _("Warning taken back"))
MUTED = Act("muted", _("Muted by staff"))
UNMUTED = Act("unmuted", _("Mute lifted"))
RENAMED = Act("renamed", _("Name changed by staff"))
RENAMING_UNDONE = Act("renaming-undone", _("Name given back"))
SUSPENDED = Act("suspended", _("Suspended"))
SUSPENSION_LIFTED = Act("suspension-lifted", _("Suspension lifted"))
VOIDED = Act("voided", _("Rated result voided"))
VOIDING_UNDONE = Act("voiding-undone", _("Rated result restored"))
GAME_ENDED = Act("game-ended", _("Game ended by staff"))


class Decision(NamedTuple):
    """Who acts, and why. Every act needs both."""

    by: User
    why: str

    @classmethod
    def of(cls, by: User, typed: str) -> "Decision":
        if why := names.clean_line(typed, MAX_REASON_LENGTH):
            return cls(by, why)
        raise BadField(gettext("Give a reason. It goes in the log."))

    def log(self, act: Act, player: Player | None = None, subject: str = "", url: str = "") -> None:
        act.log(self.by, player=player, subject=subject, why=self.why, url=url)


def may_act_on(by: User, player: Player) -> bool:
    """Staff act only on those below them, so a site cannot lose its last owner this way."""
    user = player.user
    return not (user and user.is_staff) or (by.is_superuser and not user.is_superuser)


def check_may_act_on(by: User, player: Player) -> None:
    """It locks their account, so that they cannot become an owner while they are suspended."""
    player.user = User.objects.select_for_update(no_key=True).filter(pk=player.user_id or 0).first()
    if not may_act_on(by, player):
        raise Forbidden(gettext("Only an owner can act on a moderator, and nobody on an owner."))
