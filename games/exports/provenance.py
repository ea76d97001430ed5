"""How an imported record compares with the game that was played here with the same dice.

Anyone who has a finished game's record can rewrite its moves or names and still pass the dice
check. Only the site's own copy shows that.
"""

from itertools import zip_longest
from typing import NamedTuple

from django.utils import translation

from games.models import Game, Player, Status


class Comparison(NamedTuple):
    original: Game
    first_other_turn: int | None  # counted from 1
    other_winners: bool
    other_names: bool

    @property
    def same(self) -> bool:
        return not (self.first_other_turn or self.other_winners or self.other_names)

    def url_for(self, reader: Player | None) -> str:
        """A private game's link is only for its own players."""
        return self.original.url if self.original.public or self.original.seats_of(reader) else ""


def compare(imported: Game) -> Comparison | None:
    """None if no such game was finished here. A game in play must not confirm a guessed secret."""
    if not (imported.imported and imported.secret):
        return None
    played = Game.objects.filter(secret=imported.secret, imported=False, status=Status.FINISHED)
    original = played.first()
    return _compared(imported, original) if original else None


def differs_from_earlier_import(imported: Game) -> bool:
    """Only the importer's own count: a stranger's forgery must not cast doubt on a true record."""
    if not imported.secret:
        return False
    own = Game.objects.filter(creator=imported.creator_id, imported=True, pk__lt=imported.pk)
    earlier = own.filter(secret=imported.secret).order_by("pk").first()
    return earlier is not None and not _compared(imported, earlier).same


def _compared(imported: Game, original: Game) -> Comparison:
    return Comparison(
        original,
        _first_other_turn(imported, original),
        other_winners=imported.winners != original.winners,
        other_names=_names(imported) != _names(original),
    )


def _first_other_turn(imported: Game, original: Game) -> int | None:
    if _set_up(imported) != _set_up(original):
        return 1
    turns = (game.moves.values_list("seat", "notation") for game in (imported, original))
    pairs = enumerate(zip_longest(*turns), 1)
    return next((number for number, (one, other) in pairs if one != other), None)


def _set_up(game: Game) -> tuple[str, list[str]]:
    return game.rules, [seat.nonce for seat in game.seats]


def _names(game: Game) -> list[tuple[str, bool]]:
    """Spacing is ignored, because mail turns spaces into no-break spaces and line breaks."""
    with translation.override(None):
        return [
            ("".join(seat.recorded_name.split()), bool(seat.bot or seat.imported_bot))
            for seat in game.seats
        ]
