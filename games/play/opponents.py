"""Finding a player's games by an opponent's name, just as their history shows it.

The match is made in Python: a shown name may be translated or numbered, and SQLite ignores
letter case only in ASCII.
"""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from games import names
from games.drawing import words
from games.models import Game, Player, Seat

_ACCENTS = re.compile("[\u0300-\u036f]")
# A search reads this many games first, which mostly fill its page, and then more at a time.
FIRST_BATCH, LATER_BATCHES = 100, 2000


class _Sitter(NamedTuple):
    """All that a seat's shown name depends on."""

    number: int
    player_id: int | None
    name: str
    username: str
    bot: str


def shown_seats(game: Game, player: Player) -> list[Seat]:
    """Whom a list names for this game: the others or, at one device, everyone."""
    others = [seat for seat in game.seats if seat.player_id != player.pk]
    return game.seats if len(game.seats) - len(others) > 1 else others


def games_against(text: str, player: Player, seats: QuerySet[Seat]) -> Iterator[int]:
    """The ids of those games of `seats` in which an opponent's name holds the text, in order."""
    wanted = _folded(text)

    @cache
    def could_match(name: str) -> bool:
        """A quick test, as working out a game's shown names is slow. They only add to a name."""
        folded = _folded(name[: names.MAX_LENGTH])
        return wanted in folded or folded in wanted

    @cache
    def matches(players: int, line_up: tuple[_Sitter, ...]) -> bool:
        game = Game(players=players, public_id="")
        game.seats = [Seat(game=game, **sitter._asdict()) for sitter in line_up]
        return _matches_in_a_language(wanted, shown_seats(game, player))

    for game_id, players, line_up in _line_ups(seats):
        at_one_device = sum(each.player_id == player.pk for each in line_up) > 1
        shown = (each for each in line_up if at_one_device or each.player_id != player.pk)
        is_likely = any(each.bot or could_match(each.username or each.name) for each in shown)
        if is_likely and matches(players, line_up):
            yield game_id


def _line_ups(seats: QuerySet[Seat]) -> Iterator[tuple[int, int, tuple[_Sitter, ...]]]:
    """Each game's id, its number of players and who sits there, read only as far as is needed."""
    games, start, size = seats.values_list("game", "game__players"), 0, FIRST_BATCH
    while batch := dict(games[start : start + size]):
        sitters = defaultdict(list)
        rows = Seat.objects.filter(game__in=batch).values_list("game", *_Sitter._fields)
        for game_id, *fields in rows:
            sitters[game_id].append(_Sitter(*fields))
        yield from ((pk, players, tuple(sitters[pk])) for pk, players in batch.items())
        if len(batch) < size:
            return
        start, size = start + size, LATER_BATCHES


def _matches_in_a_language(wanted: str, seats: list[Seat]) -> bool:
    if _matches(wanted, seats, operator.contains):
        return True
    # In another language only a whole name counts, or "Red" would find "Średni komputer".
    for language in dict(settings.LANGUAGES).keys() - {translation.get_language()}:
        with translation.override(language):
            if _matches(wanted, seats, operator.eq):
                return True
    return False


def _matches(wanted: str, seats: list[Seat], fits: Callable[[str, str], bool]) -> bool:
    if any(wanted == seat.bot or fits(_folded(str(seat)), wanted) for seat in seats):
        return True
    # "Easy computer" also finds a game whose two easy bots are numbered.
    if any(seat.bot and fits(_folded(seat.get_bot_display()), wanted) for seat in seats):
        return True
    return len(seats) > 1 and wanted == _folded(words.listed(seats))


def _folded(text: str) -> str:
    """Without letter case or accents, which many keyboards make hard to type."""
    if not text.isascii():
        text = names.printable(text)
    plain = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(_ACCENTS.sub("", plain).replace("ł", "l").split())
