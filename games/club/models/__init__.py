from games.club.models.log import StaffAct

__all__ = ["StaffAct"]
