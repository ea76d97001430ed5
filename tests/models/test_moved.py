"""What release 1.0 exported from `games.models`, `games.play` and `games.signals`."""

from importlib import import_module

import pytest

import games.models

RELEASED = {
    "models": "Ended Game Leaving Move Player Result Seat Status",
    "models.blocks": "Block Mute",
    "models.chat": "MAX_LENGTH Message Report",
    "models.limits": "RateWindow",
    "models.notices": "Channel Delivery Device Heartbeat Mailbox Notice PushKey Vacation",
    "models.ratings": "CarriedWins Rating RatingChange SETTLED_GAMES",
    "models.records": "RollTotals",
    "models.reviews": "Performance",
    "models.tokens": "ApiToken",
    "models.usernames": "FoldedUsername",
    "play": "MAX_CLOCK MIN_CLOCK Setup cancel check_room create expire join move move_bots resign",
    "signals": "game_finished player_erased player_merged",
}


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_import_still_works(module):
    found = import_module(f"games.{module}")
    assert [name for name in RELEASED[module].split() if not hasattr(found, name)] == []


def test_an_old_name_gives_the_same_model_and_an_unknown_one_an_error():
    assert games.models.chat.Message is import_module("games.social.models.chat").Message
    assert not hasattr(games.models.chat, "Mailbox")
