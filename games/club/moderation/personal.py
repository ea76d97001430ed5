from games.club.moderation.models import Measure
from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying

personal_data.register("from_staff", Measure, "player", "kind reason taken_at until")
player_rows.register(
    Measure, "player", sign_up=Rows.move_to, deletion=Rows.delete, tidying=Tidying.GOES_WITH_GUEST
)
