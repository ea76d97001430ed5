"""What the review page shows: turning points, the chart, and each seat's figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Game, Move, Seat
from games.review import Balance, Turn
from games.solver import Option, Table
from games.study import analysis
from games.study.charts import Band, ChanceChart
from games.study.figures import percent
from games.study.pictures import Picture, picture
from games.study.stored import review_of
from games.table import board, log

# Errors that differ by less than this are called equal.
EVEN_PLAY = 0.03
SWINGS_SHOWN = 2


@dataclass(frozen=True)
class TurningPoint:
    """A mistake, or a roll that changed the chances a lot."""

    turn: Turn
    seat: Seat
    mistake: bool

    @property
    def headline(self) -> str:
        position, seat, _roll, move = self.turn.entry
        if not self.mistake:
            lucky = self.turn.luck > 0
            text = _("A lucky roll for %(name)s") if lucky else _("An unlucky roll for %(name)s")
        elif self.turn.best and seat in position.after(self.turn.best).winners:
            text = _("%(name)s missed a win")
        elif move and position.after(move).winners:
            text = _("%(name)s gave the game away")
        else:
            text = _("%(name)s had a better move")
        return text % {"name": self.seat}

    @property
    def explanation(self) -> str:
        turn, i = self.turn, self.seat.number - 1
        if self.mistake:
            text = _(
                "With %(roll)s, the best move gave a chance of %(rolled)s."
                " The move played gave %(after)s."
            )
        else:
            text = _("Rolling %(roll)s took the chance from %(before)s to %(rolled)s.")
        return text % {
            "roll": words.face(turn.entry.roll or ""),
            "before": percent(turn.before[i]),
            "rolled": percent(turn.rolled[i]),
            "after": percent(turn.after[i]),
        }

    @property
    def rows(self) -> list[board.Row]:
        """The table before the move: the mover, the House, then the others still in play."""
        names = list(map(str, self.seat.game.seats))
        rows = board.rows(self.turn.entry.position, names, self.seat.number)
        return [row for row in reversed(rows) if row.state != "departed"]

    @property
    def played(self) -> Picture | None:
        position, move = self.turn.entry.position, self.turn.entry.move
        return picture(position, Option(move, self.turn.after)) if move else None

    @property
    def better(self) -> Picture | None:
        position, best = self.turn.entry.position, self.turn.best
        return picture(position, Option(best, self.turn.rolled)) if best else None

    @property
    def analysis_url(self) -> str:
        return analysis.address(self.turn.entry.position, self.turn.entry.roll)


class SeatFigures(NamedTuple):
    seat: Seat
    balance: Balance
    result: float
    accuracy: float | None


class ReviewPage:
    """The review of one page of a finished game's moves, for the player in seat `reader`."""

    def __init__(self, table: Table, game: Game, moves: Sequence[Move], reader: int) -> None:
        self.game, self.moves = game, moves
        self.review = review_of(table, game, moves)
        self.chart = ChanceChart(self.review, reader, [point.turn for point in self.turning_points])

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        """In the order of play. A lucky roll that was then wasted is shown as the mistake."""
        mistakes = [
            turn
            for seat in self.game.seats
            for turn in self.review.mistakes(seat.number)[: self._mistakes_shown(seat)]
        ]
        swings = self.review.swings()[:SWINGS_SHOWN]
        turns = sorted({*mistakes, *swings}, key=lambda turn: turn.number)
        return [
            TurningPoint(turn, self.game.seat(turn.entry.seat), turn in mistakes) for turn in turns
        ]

    @cached_property
    def seat_figures(self) -> list[SeatFigures]:
        review = self.review
        return [
            SeatFigures(seat, review.balance(seat.number), result, review.accuracy(seat.number))
            for seat, result in zip(self.game.seats, review.course[-1], strict=True)
        ]

    @property
    def bands(self) -> list[tuple[Band, Seat]]:
        return [(band, self.game.seat(band.seat)) for band in self.chart.bands()]

    @property
    def turns(self) -> list[tuple[Turn, log.Entry]]:
        entries = (log.entry(self.game, move) for move in self.moves)
        return list(zip(self.review.turns, entries, strict=True))

    @property
    def anyone_left(self) -> bool:
        return any(turn.entry.move is None for turn in self.review.turns)

    @property
    def headline(self) -> str:
        winners = [self.game.seat(number) for number in self.game.winning_seats]
        return words.winners(winners) if winners else _("No winner")

    @property
    def verdict(self) -> str:
        """What decided a whole two-player game that was played out."""
        whole = len(self.moves) == self.game.turn
        if not (whole and self.review.exact and self.game.winners) or self.anyone_left:
            return ""
        winner = self.seat_figures[self.game.winning_seats[0] - 1]
        skill = winner.balance.own_moves + winner.balance.other_moves
        if skill > winner.balance.luck:
            return _("Better moves did more for the winner than the dice did.")
        if skill >= EVEN_PLAY:
            return _("The winner lost less to errors, and had the better dice too.")
        if skill > -EVEN_PLAY:
            return _("The errors were about even, so the dice decided.")
        return _("The winner lost more to errors, but the dice made up for it.")

    def _mistakes_shown(self, seat: Seat) -> int:
        """The limit is per seat, so that a weak opponent's mistakes don't hide the reader's."""
        return 2 if self.review.exact and not seat.bot else 1
