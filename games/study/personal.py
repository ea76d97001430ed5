from games.registry import personal_data, player_rows
from games.registry.personal_data import SEAT_COLUMNS
from games.registry.player_rows import Rows, Tidying
from games.study import careers
from games.study.models import Career, Performance, UncountedSeat

personal_data.register(
    "performances", Performance, "seat__player", f"{SEAT_COLUMNS} due_at luck error stake skill"
)
personal_data.register("career", Career, "player", "totals")
personal_data.register("not_yet_in_career", UncountedSeat, "seat__player", SEAT_COLUMNS)

player_rows.register(
    Career,
    "player",
    sign_up=lambda rows, account: careers.move_to_account(rows.player, account),
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
player_rows.register(
    UncountedSeat,
    "player",
    sign_up=Rows.move_to,
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
