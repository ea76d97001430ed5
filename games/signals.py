"""Moments that other parts of the site act on. Each is sent inside its transaction."""

from django.dispatch import Signal

# game: it has just finished, with or without a winner, and it and its seats are saved.
game_finished = Signal()

# contest: a match, or a single game, is over. It follows `game_finished` for the last game.
contest_finished = Signal()

# game: it has been made, has begun or been called off, or its seats changed before the start.
seating_changed = Signal()

# game: it is fast, and about to begin. Its players are locked. A receiver ends any other wait of
# theirs for a fast game, and returns the ids of those who were waiting.
fast_game_begins = Signal()

# game, player: they lost their seat in a waiting game by absence, a block or an early start.
seat_lost = Signal()

# games, player: these have just been shown to that player, at a table or by the API.
games_seen = Signal()

# guest, into: the guest's seats have moved to `into`, and the guest is about to be deleted.
# `into` is an account or, after a device code, another guest.
player_merged = Signal()

# player: a guest or an account has been suspended. The player is locked, and none of their games.
player_barred = Signal()

# player: is let back in. A receiver may return sentences about what it cannot bring back.
player_unbarred = Signal()

# player: their username changed, or staff changed their name. Every copy must take `player.name`.
player_renamed = Signal()

# player: the account is being deleted. The player stays, nameless; all else about them must go.
player_erased = Signal()


# guest: their recovery link has been replaced. Whatever its holder could have set up must go.
guest_key_replaced = Signal()

# since, until: nobody could move in this time, and every game's clock has just got it back.
site_was_down = Signal()
