"""What the page of a match shows to one reader."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.drawing import words
from games.matches import skill, story
from games.models import Game, Leaving, Match, Move, Player, Seat
from games.play import progress
from games.play.contests import Contest
from games.solver import Chances, stored_table
from games.study.stored import StillSolving
from games.study.verdict import Scorecard, verdict
from games.table import captions, match_words

# Other features add functions here, which return HTML to go under the score for that reader.
NOTES: list[Callable[[Contest, Player | None], str]] = []


class Standing(NamedTuple):
    seat: Seat
    wins: int
    won: bool
    left: bool


class GameLine(NamedTuple):
    game: Game
    result: str
    departures: list[str]
    wins_after: tuple[int, ...]
    chances_after: list[tuple[Seat, float]]

    @property
    def url(self) -> str:
        """Not a finished game's table, which leads on to the game in play."""
        game = self.game
        return reverse("review" if game.finished and game.turn else "game", args=[game.public_id])


class MatchPage:
    def __init__(self, match: Match, contest: Contest, player: Player | None) -> None:
        self.match, self.contest, self.player = match, contest, player
        self.game = contest.present_game
        self.your_seats = self.game.seats_of(player)

    @property
    def headline(self) -> str:
        if not self.match.finished:
            return match_words.length(self.match.first_to)
        if not self.game.started_at:
            return self.game.ending_text
        result = match_words.match_result(self.match, self.game, self.your_seats)
        return captions.with_name_boxed(result, map(self.game.seat, self.match.winning_seats))

    @property
    def ending(self) -> list[str]:
        """What ended the match, or will end it with this game, other than reaching the score."""
        sentences = []
        for number in self.match.departed_seats:
            own = [each for each in self._departures if each.seat == number]
            timed_out = any(each.notation == Leaving.TIMEOUT for each in own)
            text = _("%(name)s ran out of time.") if timed_out else _("%(name)s left the match.")
            sentences.append(self._about(number, text))
        if not self.game.started_at:
            return []
        if self.game.ended:
            return [*sentences, self.game.ending_text]
        return sentences or (self._departures_from(self.game) if self.match.finished else [])

    @property
    def notes(self) -> list[str]:
        return [note(self.contest, self.player) for note in NOTES]

    @property
    def standings(self) -> list[Standing]:
        won, left = self.match.winning_seats, self.match.departed_seats
        return [
            Standing(seat, wins, seat.number in won, seat.number in left)
            for seat, wins in zip(self.game.seats, self.match.wins, strict=False)
        ]

    @property
    def may_leave(self) -> bool:
        return bool(progress.seats_in_contest(self.game, self.player))

    @cached_property
    def scorecards(self) -> list[Scorecard]:
        with suppress(StillSolving):
            return skill.scorecards(self.contest)
        return []

    @property
    def verdict(self) -> str:
        you = self.your_seats[0].number if len(self.your_seats) == 1 else None
        return verdict(self.scorecards, self.match.winning_seats, you)

    @cached_property
    def chart(self) -> story.StoryChart | None:
        reader = self.your_seats[0].number if self.your_seats else 1
        return story.StoryChart(self._chapters, reader) if self._chapters else None

    @property
    def seats_from_the_top(self) -> list[Seat]:
        return [self.game.seat(n) for n in reversed(self.chart.bottom_to_top)] if self.chart else []

    @property
    def lines(self) -> list[GameLine]:
        """One for each game that has begun."""
        after: dict[int, Chances] = {game.pk: course[-1] for game, course in self._chapters}
        lines, wins = [], (0,) * self.game.players
        for game in self.contest.games if self.game.started_at else ():
            wins = tuple(n + (seat in game.winning_seats) for seat, n in enumerate(wins, 1))
            # Seats keep their numbers, so the present game's can name the winners of any.
            winners = [self.game.seat(number) for number in game.winning_seats]
            result = words.winners(winners) if winners else _("No winner")
            chances = list(zip(self.game.seats, after.get(game.pk, ()), strict=False))
            result = captions.with_name_boxed(result, winners)
            lines.append(GameLine(game, result, self._departures_from(game), wins, chances))
        return lines

    @cached_property
    def _departures(self) -> list[Move]:
        return list(self.contest.moves.filter(notation__in=Leaving.values).order_by("turn"))

    def _departures_from(self, game: Game) -> list[str]:
        texts: dict[str, str] = {
            Leaving.TIMEOUT: _("%(name)s ran out of time."),
            Leaving.RESIGN: _("%(name)s resigned."),
        }
        own = (each for each in self._departures if each.game_id == game.pk)
        return [self._about(each.seat, texts[each.notation]) for each in own]

    def _about(self, seat: int, text: str) -> str:
        name = self.game.seat(seat)
        return captions.with_name_boxed(text % {"name": name}, [name])

    @cached_property
    def _chapters(self) -> list[story.Chapter]:
        table = stored_table(self.game.rules)
        return list(story.chapters(table, self.match, self.contest.games)) if table else []
