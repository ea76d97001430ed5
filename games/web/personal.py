from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying
from games.web.models.tokens import ApiToken

personal_data.register("api_tokens", ApiToken, "player", "name created_at")

player_rows.register(
    ApiToken,
    "player",
    sign_up=Rows.drop,  # A guest's token must not open the account.
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
