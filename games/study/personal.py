from games.registry import personal_data
from games.registry.personal_data import SEAT_COLUMNS
from games.study.models import Performance

personal_data.register(
    "performances", Performance, "seat__player", f"{SEAT_COLUMNS} due_at luck error stake skill"
)
