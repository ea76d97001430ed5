"""Finding a player's games by an opponent's name, just as their history shows it.

The match is made in Python: a shown name may be translated or numbered, and SQLite ignores
letter case only in ASCII.
"""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from games import names
from games.drawing import words
from games.models import Game, Player, Seat

_ACCENTS = re.compile("[\u0300-\u036f]")
# All that a seat's shown name depends on.
_FIELDS = ("number", "player_id", "name", "username", "bot")

_LineUp = tuple[int, tuple[tuple[object, ...], ...]]


def shown_seats(game: Game, player: Player) -> list[Seat]:
    """Whom a list names for this game: the others or, at one device, everyone."""
    others = [seat for seat in game.seats if seat.player_id != player.pk]
    return game.seats if len(game.seats) - len(others) > 1 else others


def games_against(text: str, player: Player, seats: QuerySet[Seat]) -> set[int]:
    """The ids of those games of `seats` in which an opponent's name holds the text."""
    rows: dict[tuple[int, int], list[tuple[object, ...]]] = defaultdict(list)
    all_seats = Seat.objects.filter(game__in=seats.values("game"))
    for game_id, players, *fields in all_seats.values_list("game", "game__players", *_FIELDS):
        rows[game_id, players].append(tuple(fields))
    # Most games repeat a line-up, so each is named only once.
    games: dict[_LineUp, list[int]] = defaultdict(list)
    for (game_id, players), line_up in rows.items():
        games[players, tuple(line_up)].append(game_id)

    wanted, found = _folded(text), set[int]()
    unsaved = [(_unsaved_game(line_up), ids) for line_up, ids in games.items()]
    for language, _label in settings.LANGUAGES:
        # In another language only a whole name counts, or "Red" would find "Średni komputer".
        fits = operator.contains if language == translation.get_language() else operator.eq
        with translation.override(language):
            for game, ids in unsaved:
                if _matches(wanted, shown_seats(game, player), fits):
                    found.update(ids)
    return found


def _unsaved_game(line_up: _LineUp) -> Game:
    players, rows = line_up
    game = Game(players=players, public_id="")
    game.seats = [Seat(game=game, **dict(zip(_FIELDS, row, strict=True))) for row in rows]
    return game


def _matches(wanted: str, seats: list[Seat], fits: Callable[[str, str], bool]) -> bool:
    if any(wanted == seat.bot or fits(_folded(str(seat)), wanted) for seat in seats):
        return True
    # "Easy computer" also finds a game whose two easy bots are numbered.
    if any(seat.bot and fits(_folded(seat.get_bot_display()), wanted) for seat in seats):
        return True
    return len(seats) > 1 and wanted == _folded(words.listed(seats))


def _folded(text: str) -> str:
    """Without letter case or accents, which many keyboards make hard to type."""
    plain = unicodedata.normalize("NFKD", names.shown(text).casefold())
    return " ".join(_ACCENTS.sub("", plain).replace("ł", "l").split())
