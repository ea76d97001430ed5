from games.fairplay.models import BestMoveRate
from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying

personal_data.register("best_moves", BestMoveRate, "player", "outcomes changed_at")
player_rows.register(
    BestMoveRate,
    "player",
    sign_up=Rows.drop,  # Only an account has a rate.
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
