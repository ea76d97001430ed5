"""A player's place in the queue: in their data, at sign-up and at deletion."""

from games.models import Player, Status
from games.registry import personal_data, player_rows
from games.registry.personal_data import SEAT_COLUMNS
from games.registry.player_rows import Rows, Tidying
from games.seeks.models import Seek, Walkout

personal_data.register("queue", Seek, "player", "since seen_at game=game__public_id")
personal_data.register("walkouts", Walkout, "seat__player", f"{SEAT_COLUMNS} left_at")


def move_seek(guests: Rows, account: Player) -> None:
    """The guest's place goes to the account, unless the account is in a match from the queue."""
    seek, own = guests.all.first(), Seek.objects.filter(player=account)
    guests.delete()
    if seek and not own.filter(game__match__status=Status.PLAYING).exists():
        # The account may be in the queue on another device, and be paired at this moment.
        own.filter(game=None).delete()
        own.filter(game__match__status=Status.FINISHED).delete()
        seek.player = account
        Seek.objects.bulk_create([seek], ignore_conflicts=True)


player_rows.register(
    Seek, "player", sign_up=move_seek, deletion=Rows.delete, tidying=Tidying.GOES_WITH_GUEST
)
