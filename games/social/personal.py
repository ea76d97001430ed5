"""A player's chat, blocks, reports and rating: in their data, at sign-up and at deletion."""

from functools import partial

from games.models import Player
from games.models.blocks import Block
from games.registry import personal_data, player_rows
from games.registry.personal_data import SEAT_COLUMNS
from games.registry.player_rows import Rows, Tidying
from games.social.models.chat import Message, Report
from games.social.models.mutes import Mute
from games.social.models.ratings import Rating, RatingChange

personal_data.register("blocked", Block, "blocker", "name=blocked__name created_at")
personal_data.register("muted", Mute, "muter", "name=muted__name")
personal_data.register("chat", Message, "seat__player", f"{SEAT_COLUMNS} text sent_at")
personal_data.register(
    "reports", Report, "reporter", "kind author_name text reason created_at handled"
)
personal_data.register("rating", Rating, "player", "mu sigma games wins opponents_needed")
personal_data.register(
    "rating_changes", RatingChange, "seat__player", f"{SEAT_COLUMNS} before after short_win"
)


def move_pairs(other_field: str, pairs: Rows, account: Player) -> None:
    """Move `Block` or `Mute` rows, except duplicates and any between guest and account."""
    existing = Rows(pairs.model, pairs.field, account).all.values(other_field)
    new = pairs.all.exclude(**{other_field: account}).exclude(**{f"{other_field}__in": existing})
    new.update(**{pairs.field: account})


def anonymise_reports(personal_field: str, reports: Rows) -> None:
    """Keep only the words of a message that the admin has yet to judge."""
    reports.all.filter(handled=True).delete()
    if reports.field == "author":
        reports.all.filter(text="").delete()  # It was about a name, a profile or a challenge.
    reports.all.update(**{reports.field: None, personal_field: ""})


# Both sides of a pair move, so that signing up escapes no block.
for model, field, other in [
    (Block, "blocker", "blocked"),
    (Block, "blocked", "blocker"),
    (Mute, "muter", "muted"),
    (Mute, "muted", "muter"),
]:
    player_rows.register(
        model,
        field,
        sign_up=partial(move_pairs, other),
        deletion=Rows.delete,
        tidying=Tidying.GOES_WITH_GUEST,
    )
for field, personal in [("author", "author_name"), ("reporter", "reason")]:
    player_rows.register(
        Report,
        field,
        sign_up=Rows.move_to,
        deletion=partial(anonymise_reports, personal),
        tidying=Tidying.KEEPS_GUEST,
    )
player_rows.register(
    Rating,
    "player",
    sign_up=Rows.drop,  # Only an account has a rating.
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
