"""A player's counts of each face: in their data, at sign-up and at deletion."""

from collections import Counter

from games.exports import faces
from games.exports.models import PlayerRolls
from games.models import Player
from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying


def add_to_account(guests: Rows, account: Player) -> None:
    for row in guests.all:
        faces.add_to_players({account.pk: Counter(row.by_face)})


personal_data.register("rolls", PlayerRolls, "player", "by_face")
player_rows.register(
    PlayerRolls,
    "player",
    sign_up=add_to_account,
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
