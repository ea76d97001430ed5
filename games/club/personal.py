"""What staff did about a player: in their data, at sign-up and at deletion."""

from games.club.models import Admission, StaffAct
from games.club.models.log import not_confidential
from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying

personal_data.register("acts_of_staff", StaffAct, "player", "at act subject why", not_confidential)
personal_data.register(
    "invitation", Admission, "user__player", "number=invitation_id note=invitation__note"
)


def forget_details(acts: Rows) -> None:
    """The log keeps who did what and when. The rest may name or quote the player."""
    acts.all.update(subject="", why="", url="")


player_rows.register(
    StaffAct, "player", sign_up=Rows.move_to, deletion=forget_details, tidying=Tidying.KEEPS_GUEST
)
