"""The story of a match: each seat's chance of winning it, turn by turn, and that as a chart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import F

from games import scoring
from games.matches import odds
from games.models import Game, Match, Move
from games.solver import Chances, Table, chances

# Of a longer game, only every second turn is drawn, or every third, and so on.
MAX_POINTS_A_GAME = 40
MAX_NUMBERED_GAMES = 12


class Chapter(NamedTuple):
    """One finished game. `course` runs from before its first roll to after its result."""

    game: Game
    course: list[Chances]


def chapters(table: Table, match: Match, games: Sequence[Game]) -> Iterator[Chapter]:
    """For the games that have a winner. A game in play is left out, as its chances are a hint."""
    won = [game for game in games if game.winners]
    moves, score = _sampled_moves(won), scoring.Score((0,) * len(match.wins))
    for game in won:
        leavers = set(match.departed_seats if game.number == match.number else ())
        course = [odds.between_games(score, match.first_to)]
        for move in moves[game.pk]:
            position = move.position_under(game.rules)
            in_game, gone = chances(table, position), leavers & position.departed
            course.append(odds.during_game(score.wins, match.first_to, in_game, gone))
        score = scoring.after_game(score.wins, match.first_to, game.winning_seats, leavers)
        yield Chapter(game, [*course, odds.between_games(score, match.first_to)])


def _sampled_moves(games: Sequence[Game]) -> defaultdict[int, list[Move]]:
    """Each holds the table as it stood before it."""
    stride = F("game__turn") / MAX_POINTS_A_GAME + 1
    rows = Move.objects.filter(game__in=games, turn__gt=0).alias(off=F("turn") % stride)
    by_game = defaultdict[int, list[Move]](list)
    for move in rows.filter(off=0):
        by_game[move.game_id].append(move)
    return by_game


class Band(NamedTuple):
    seat: int
    outline: str


class Column(NamedTuple):
    """One game's strip of the chart, in percent of its width."""

    game: Game
    left: str
    middle: str
    width: str
    numbered: bool


class StoryChart:
    """Each seat's chance is the thickness of its band, and the band of `reader` is the lowest.

    Every game is equally wide. Numbers are text, or a template would localise their decimal mark.
    """

    def __init__(self, story: Sequence[Chapter], reader: int) -> None:
        self.story, self.width = story, 100 / len(story)
        count = story[0].game.players
        self.bottom_to_top = [(reader - 1 + i) % count + 1 for i in range(count)]

    def bands(self) -> list[Band]:
        edges = [self._edge(self.bottom_to_top[:i]) for i in range(len(self.bottom_to_top) + 1)]
        return [
            Band(seat, " ".join(top + bottom[::-1]))
            for seat, bottom, top in zip(self.bottom_to_top, edges, edges[1:], strict=False)
        ]

    def columns(self) -> list[Column]:
        every = -(-len(self.story) // MAX_NUMBERED_GAMES)
        return [
            Column(
                chapter.game,
                left=_text(i * self.width),
                middle=_text((i + 0.5) * self.width),
                width=_text(self.width),
                numbered=i % every == 0,
            )
            for i, chapter in enumerate(self.story)
        ]

    def _edge(self, seats_below: Sequence[int]) -> list[str]:
        points = []
        for i, (_game, course) in enumerate(self.story):
            for step, shares in enumerate(course):
                x = (i + step / (len(course) - 1)) * self.width
                y = 100 * (1 - sum(shares[seat - 1] for seat in seats_below))
                points.append(f"{_text(x)},{_text(y)}")
        return points


def _text(value: float) -> str:
    return f"{round(value, 2) + 0:g}"
