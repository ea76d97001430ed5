from games.club.models.identity import Identity, LogoPicture
from games.club.models.invitations import Admission, Invitation
from games.club.models.log import StaffAct

__all__ = ["Admission", "Identity", "Invitation", "LogoPicture", "StaffAct"]
