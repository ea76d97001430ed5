from games.club.models.activity import DayTotal
from games.club.models.backups import Backup
from games.club.models.identity import Identity, LogoPicture
from games.club.models.invitations import Admission, Invitation
from games.club.models.log import StaffAct

__all__ = ["Admission", "Backup", "DayTotal", "Identity", "Invitation", "LogoPicture", "StaffAct"]
