"""A player's own row, seats, games and vacations: in their data, at sign-up and at deletion."""

from games.models import Game, Member, Player, Seat
from games.models.banned_names import BannedName
from games.models.presence import Presence
from games.models.vacations import Vacation
from games.play import circles, vacations
from games.registry import personal_data, player_rows
from games.registry.personal_data import SEAT_COLUMNS
from games.registry.player_rows import Rows, Tidying

personal_data.register(
    "player", Player, "pk", "name language created_at challengers profile_hidden muted_until"
)
personal_data.register("banned_names", BannedName, "player", "skeleton until")
personal_data.register(
    "seats",
    Seat,
    "player",
    "game=game__public_id seat=number name taken result match=game__match__public_id match_result "
    "stepped_out reminded_at",
)
personal_data.register("circles", Member, "player", "circle=circle__public_id hidden read_up_to")
personal_data.register("last_seen_waiting", Presence, "seat__player", f"{SEAT_COLUMNS} seen_at")
personal_data.register("vacations", Vacation, "player", "starts_at ends_at")


def move_waiting_games(games: Rows, account: Player) -> None:
    """The guest's vacation may be cut short, so the account's own decides each pause afresh."""
    vacations.resume_clocks(games.player)
    games.move_to(account)


player_rows.register(
    Seat,
    "player",
    sign_up=Rows.move_to,
    deletion=lambda seats: seats.all.update(name=""),
    tidying=Tidying.KEEPS_GUEST,
)
player_rows.register(
    Game,
    "creator",
    sign_up=Rows.move_to,
    deletion=lambda games: games.all.filter(imported=True).delete(),
    tidying=Tidying.KEEPS_GUEST,
)
player_rows.register(
    Game,
    "waiting_for",
    sign_up=move_waiting_games,
    deletion=Rows.keep,  # There are none: the player has just left every open game.
    tidying=Tidying.KEEPS_GUEST,
)
player_rows.register(
    Member,
    "player",
    sign_up=lambda rows, account: circles.move_circles(rows.player, account),
    deletion=lambda rows: rows.all.update(hidden=False, read_up_to=0),
    tidying=Tidying.KEEPS_GUEST,
)
player_rows.register(
    Vacation,
    "player",
    sign_up=lambda rows, account: vacations.move_to_account(rows.player, account),
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
player_rows.register(
    BannedName,
    "player",
    sign_up=Rows.move_to,
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
