"""What a review shows whatever the turn: the chart, the list of moves, and each seat's figures."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Game, Move, Player
from games.review import MISTAKE, SWING, Turn
from games.solver import Table
from games.study.charts import Band, ChanceChart
from games.study.skill import was_given_up_at_once
from games.study.stored import review_of
from games.study.verdict import Scorecard, verdict
from games.table import log
from games.table.captions import with_name_boxed


class Link(NamedTuple):
    url: str
    on_this_page: bool = True  # so that only the table need be fetched


class ListedTurn(NamedTuple):
    turn: Turn
    entry: log.Entry
    chance: float  # of the near seat, afterwards

    @property
    def mistake(self) -> bool:
        return self.turn.error >= MISTAKE

    @property
    def luck(self) -> str:
        """For a roll that changed the chances a lot: "lucky" or "unlucky"."""
        if self.turn.entry.move is None or abs(self.turn.luck) < SWING:
            return ""
        return "lucky" if self.turn.luck > 0 else "unlucky"


class ReviewPage:
    """The review of one page of a finished game's moves, as `reader` sees it."""

    def __init__(
        self, table: Table, game: Game, moves: Sequence[Move], number: int, reader: Player | None
    ) -> None:
        self.table, self.game, self.moves, self.number = table, game, moves, number
        self.review = review_of(table, game, moves)
        self.first, self.last = moves[0].turn + 1, moves[-1].turn + 1
        self.names = [str(seat) for seat in game.seats]
        self.url = reverse("review", args=[game.public_id])
        seats = [seat.number for seat in game.seats_of(reader)]
        # At one device no seat is "you". There, and for a watcher, every person is studied.
        self.you = seats[0] if len(seats) == 1 else None
        self.studied = seats or [seat.number for seat in game.seats if not seat.bot]
        self.near = self.you or 1

    def turn(self, number: int) -> Turn:
        return self.review.turns[number - self.first]

    def stored(self, number: int) -> Move:
        return self.moves[number - self.first]

    @cached_property
    def mistakes(self) -> list[Turn]:
        """The reader's own first. Each part is in the order of play."""
        found = [turn for turn in self.review.turns if turn.error >= MISTAKE]
        return sorted(found, key=lambda turn: turn.entry.seat not in self.studied)

    @cached_property
    def exercises(self) -> list[Turn]:
        """The mistakes whose answers stay hidden until the reader has tried, or asks."""
        return [turn for turn in self.mistakes if turn.entry.seat in self.studied]

    def mistake_after(self, number: int) -> Turn | None:
        numbers = [turn.number for turn in self.mistakes]
        if number in numbers:
            return next(iter(self.mistakes[numbers.index(number) + 1 :]), None)
        later = (turn for turn in self.exercises or self.mistakes if turn.number > number)
        return next(later, next(iter(self.mistakes), None))

    @property
    def summary_url(self) -> str:
        return self.url if self.number == 1 else f"{self.url}?page={self.number}"

    def try_url(self, number: int) -> str:
        return reverse("try-again", args=[self.game.public_id, number])

    def link_to(self, number: int) -> Link | None:
        """The table after that many turns. Before the first, it comes with the summary."""
        if not 0 <= number <= self.game.turn:
            return None
        url = f"{self.url}?turn={number}" if number else self.url
        return Link(url, self.first <= max(number, 1) <= self.last)

    @cached_property
    def chart(self) -> ChanceChart:
        return ChanceChart(self.review, self.near, self.mistakes[::-1])

    @property
    def bands(self) -> list[tuple[Band, str]]:
        return [(band, self.names[band.seat - 1]) for band in self.chart.bands()]

    @cached_property
    def turns(self) -> list[ListedTurn]:
        return [
            ListedTurn(
                turn,
                log.entry(self.game, move, self.names[move.seat - 1]),
                turn.after[self.near - 1],
            )
            for turn, move in zip(self.review.turns, self.moves, strict=True)
        ]

    @cached_property
    def scorecards(self) -> list[Scorecard]:
        review = self.review
        return [
            Scorecard(seat, review.accuracy(seat.number), review.balance(seat.number).luck)
            for seat in self.game.seats
        ]

    @property
    def headline(self) -> str:
        winners = [self.game.seat(number) for number in self.game.winning_seats]
        return with_name_boxed(words.winners(winners), winners) if winners else _("No winner")

    @property
    def verdict(self) -> str:
        if len(self.moves) != self.game.turn or was_given_up_at_once(self.game):
            return ""
        return verdict(self.scorecards, self.game.winning_seats, self.you)
