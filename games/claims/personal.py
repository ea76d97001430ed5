from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying
from games.web.models.claims import Claim

personal_data.register(
    "claims",
    Claim,
    "guest",
    "game=game__public_id browser asked_at answered_at was_allowed ended_at",
)
personal_data.register(
    "claims_answered", Claim, "answered_by", "game=game__public_id answered_at was_allowed"
)

player_rows.register(
    Claim,
    "guest",
    sign_up=Rows.drop,  # A friend's yes must not open the account.
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
player_rows.register(
    Claim, "answered_by", sign_up=Rows.move_to, deletion=Rows.keep, tidying=Tidying.GOES_WITH_GUEST
)
